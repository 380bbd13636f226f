// Keys for the demo page, which a presenter's clicker can send too. Each presses a button.
(() => {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => element.offsetParent);
  const usable = (selector) => all(selector).find((button) => !button.disabled);

  // An answer's key is the first letter of its label that is still free, as at the terminal.
  const labelAnswers = () => {
    const taken = new Set(["Q"]);
    for (const button of all(".t-answers button")) {
      const key = button.textContent.toUpperCase().match(/[A-Z]/g)?.find((c) => !taken.has(c));
      taken.add(key);
      if (key) button.dataset.key = key;
      else delete button.dataset.key;
    }
  };
  labelAnswers();
  const changes = { childList: true, attributeFilter: ["style"], subtree: true };
  new MutationObserver(labelAnswers).observe(document.body, changes);

  // What can grow without limit is set in smaller type, until the page fits the screen.
  const fit = () => {
    const [page] = document.getElementsByClassName("t-demo");
    const parts = all(".t-fit");
    const overflows = (box) => box.scrollHeight > box.clientHeight;
    for (let size = 100; parts.length && size >= 50; size -= 4) {
      for (const part of parts) part.style.setProperty("--t-fit", `${size}%`);
      if (![page, ...parts].some(overflows)) break;
    }
  };
  let isDue = false;
  const fitSoon = () => {
    if (!isDue) requestAnimationFrame(() => ((isDue = false), fit()));
    isDue = true;
  };
  new MutationObserver(fitSoon).observe(document.body, { childList: true, subtree: true });
  window.addEventListener("resize", fitSoon);

  // The chart is one stop for Tab, and the arrows move within it.
  const CHART_MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 };
  const makeTabStop = (cell) => {
    for (const other of cell.parentElement.children) other.tabIndex = other === cell ? 0 : -1;
  };

  // Whoever tabs to a slider or a cell means the arrows for it. After a click, they are the page's.
  let hasTabbed = false;
  let valueAtFocus;
  document.addEventListener("pointerdown", () => (hasTabbed = false), true);
  document.addEventListener("focusin", ({ target }) => {
    valueAtFocus = target.value;
    if (target.matches(".t-cell-buttons button")) makeTabStop(target);
  });

  const TURNS = {
    ArrowRight: ".t-next",
    PageDown: ".t-next",
    ArrowLeft: ".t-back",
    PageUp: ".t-back",
    Home: ".t-start",
    End: ".t-end",
  };

  const buttonFor = (key) => {
    if (key in TURNS) return usable(TURNS[key]);
    if (/^[0-9]$/.test(key)) return all(".t-demos button")[(Number(key) + 9) % 10];
    if (/^[a-z]$/i.test(key)) return usable(`[data-key="${key.toUpperCase()}"]`);
  };

  // Tab moves the lines of the cursor or the selection in by four spaces, and Shift+Tab out.
  const indent = (box, isOutwards) => {
    const { value, selectionStart, selectionEnd } = box;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const lines = value.slice(start, end);
    const moved = isOutwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, "    ");
    if (moved === lines) return true;
    box.setSelectionRange(start, end);
    document.execCommand("insertText", false, moved); // so that it can be undone
    const cursor = Math.max(start, selectionEnd + moved.length - lines.length);
    box.setSelectionRange(selectionStart === selectionEnd ? cursor : start, cursor);
    return true;
  };

  // Each of these returns true if it has dealt with the key.
  const inBox = (box, { key, shiftKey, ctrlKey }) => {
    if (key === "Tab" && box.rows > 2) return indent(box, shiftKey); // Escape leaves the box
    if (key === "Enter" && box.rows > 2 && !shiftKey && !ctrlKey) {
      const line = box.value.slice(0, box.selectionStart).split("\n").pop();
      const spaces = line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
      return document.execCommand("insertText", false, `\n${spaces}`);
    }
    if (key === "Enter" && box.closest(".t-amount")) return false; // the table places the bet
    if (!["Enter", "Escape", "PageDown", "PageUp"].includes(key)) return false;
    if (key === "Escape" && box.type === "number") box.value = valueAtFocus;
    box.blur();
    if (key === "Enter" && box.rows > 2) usable(".t-next")?.click();
    else buttonFor(key)?.click();
    return true;
  };

  const onPage = (target, { key, repeat }) => {
    if (hasTabbed && key in CHART_MOVES && target.closest(".t-cell-buttons")) {
      const cells = [...target.parentElement.children];
      cells[cells.indexOf(target) + CHART_MOVES[key]]?.focus();
      return true;
    }
    if (hasTabbed && key in CHART_MOVES && target.matches(".noUi-handle")) return false;
    // While a box waits for a bet, an answer or a program, a digit is meant for that box.
    const waiting = usable(".t-amount input, .t-asking input, .t-typed .t-program textarea");
    if (waiting && /^[0-9]$/.test(key)) {
      waiting.focus();
      if (waiting.matches("input")) waiting.select();
      return false;
    }
    const button = buttonFor(key);
    if (!repeat) button?.click();
    // A key that means nothing just now must not choose something else in a menu.
    return Boolean(button) || key in TURNS || (target.matches("select") && /^\w$/.test(key));
  };

  // The widgets keep their keys to themselves, so the page listens before they do.
  const onKey = (event) => {
    const { target, key } = event;
    if (event.metaKey || event.altKey || (event.ctrlKey && key !== "Enter")) return;
    if (key === "Tab") {
      hasTabbed = true;
      const cells = all(".t-cell-buttons button");
      if (cells.length) makeTabStop(cells.find((cell) => cell.tabIndex === 0));
    }
    const isBox = target.matches("input[type=text], input[type=number], textarea, [contenteditable=true]");
    if ((isBox ? inBox : onPage)(target, event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  document.addEventListener("keydown", onKey, true);

  // Without its Python the page would still look alive, so ask after it now and then.
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  if (!kernelId) return; // on the site, Python is in the page
  // Voilà ends this page's Python on leaving, but only if it can show a cookie that it never sets.
  const token = crypto.randomUUID().replaceAll("-", "");
  if (!/\b_xsrf=/.test(document.cookie)) document.cookie = `_xsrf=${token}; path=/; SameSite=Strict`;
  const notice = Object.assign(document.createElement("div"), { className: "t-stopped", role: "alert" });
  notice.textContent = "The demos have stopped. Run twentyone demo again, and then reload this page.";
  setInterval(async () => {
    const reply = await fetch(`${baseUrl}api/kernels/${kernelId}`).catch(() => undefined);
    if (reply?.ok) notice.remove();
    else if (!notice.isConnected) document.body.append(notice);
  }, 2000);
})();
