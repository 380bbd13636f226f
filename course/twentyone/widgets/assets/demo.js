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
  new MutationObserver(labelAnswers).observe(document.body, { childList: true, subtree: true });

  // A drawer opens below the table, which may be off the screen.
  let openDrawer;
  new MutationObserver(() => {
    const [drawer] = all(".t-drawer");
    if (drawer !== openDrawer) drawer?.scrollIntoView({ block: "nearest" });
    openDrawer = drawer;
  }).observe(document.body, { attributeFilter: ["style", "class"], subtree: true });

  const CHART_MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 };

  const buttonFor = (key) => {
    if (key === "ArrowRight" || key === "PageDown") return usable(".t-next");
    if (key === "ArrowLeft" || key === "PageUp") return usable(".t-back");
    if (/^[1-9]$/.test(key)) return all(".t-demos button")[key - 1];
    if (/^[a-z]$/i.test(key)) return usable(`[data-key="${key.toUpperCase()}"]`);
  };

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches("input[type=text], input[type=number], [contenteditable=true]")) {
      if (key === "Enter" && target.closest(".t-amount")) {
        target.blur();
        usable(".t-answers button")?.click();
      }
      if (key === "Enter" || key === "Escape") target.blur();
      return;
    }
    if (target.matches("select, .noUi-handle") && key.startsWith("Arrow")) return;
    if (target.closest(".t-cell-buttons") && key in CHART_MOVES) {
      const cells = [...target.parentElement.children];
      cells[cells.indexOf(target) + CHART_MOVES[key]]?.focus();
      event.preventDefault();
      return;
    }
    // In a picker, a letter that means nothing just now must not choose something else.
    if (target.matches("select") && /^\w$/.test(key)) event.preventDefault();
    const button = event.repeat ? undefined : buttonFor(key);
    if (button) {
      event.preventDefault();
      button.click();
    }
  });
})();
