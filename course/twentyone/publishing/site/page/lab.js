// The site's JupyterLab extension: it looks after the student's work, which lives in this browser.
// It is a federated module written out by hand, so that building a site needs no bundler.
(() => {
  const SITE = new URL("../../", document.currentScript.src);
  const STAMP = `twentyone ${SITE.pathname}`; // the key of the edition last brought in
  const encode = (text) => new TextEncoder().encode(text);
  const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  // Telling

  function tell(heading, sentences, { mustWait = false } = {}) {
    const dialog = element("dialog", { className: "twentyone-dialog" }, element("h2", {}, heading));
    dialog.append(...sentences.map((sentence) => element("p", {}, sentence)));
    if (mustWait) dialog.oncancel = (event) => event.preventDefault();
    else dialog.append(element("button", { onclick: () => dialog.close() }, "OK"));
    dialog.onclose = () => dialog.remove();
    dialog.onkeydown = (event) => event.stopPropagation(); // or Jupyter takes Enter for itself
    document.body.append(dialog);
    dialog.showModal();
    return dialog;
  }

  const orTell = (heading, work) => async (event) => {
    try {
      await work(event);
    } catch (error) {
      console.error(error);
      tell(heading, ["Reload the page and try again.", `${error}`.trim().split("\n").pop()]);
    }
  };

  // The stored files, as a Map from each path to its bytes and the time at which it was saved

  async function readFiles(contents, folder = "", files = new Map()) {
    for (const { path, type } of (await contents.get(folder, { content: true })).content) {
      if (type === "directory") {
        await readFiles(contents, escaped(path), files);
        continue;
      }
      const { format, content, last_modified } = await contents.get(escaped(path), { content: true });
      const text = format === "json" ? JSON.stringify(content, null, 1) : content;
      const bytes = format === "base64" ? fromBase64(text) : encode(text);
      files.set(path, { bytes, saved: new Date(last_modified) });
    }
    return files;
  }

  const escaped = (path) => path.replaceAll("%", "%25"); // JupyterLite decodes each path

  async function writeFile(contents, path, bytes) {
    for (const { index } of path.matchAll("/")) {
      const folder = escaped(path.slice(0, index));
      await contents.get(folder).catch(() => contents.save(folder, { type: "directory" }));
    }
    let model;
    try {
      const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: !path.endsWith(".ipynb") });
      model = { format: "text", content: decoder.decode(bytes) };
      if (path.endsWith(".ipynb")) model = { format: "json", content: JSON.parse(model.content) };
    } catch {
      const letters = Array.from(bytes, (byte) => String.fromCharCode(byte));
      model = { format: "base64", content: btoa(letters.join("")) };
    }
    await contents.save(escaped(path), { type: "file", ...model });
  }

  // A zip without compression. It needs no Python, so it works while offline or while a cell runs.
  function zipped(files) {
    const table = Array.from({ length: 256 }, (_, n) => {
      for (let bit = 0; bit < 8; bit++) n = n & 1 ? 0xedb88320 ^ (n >>> 1) : n >>> 1;
      return n;
    });
    const crc = (bytes) => ~bytes.reduce((sum, b) => table[(sum ^ b) & 255] ^ (sum >>> 8), -1);
    const short = (...numbers) => numbers.flatMap((n) => [n & 255, (n >>> 8) & 255]);
    const long = (...numbers) => numbers.flatMap((n) => short(n, n >>> 16));
    const [entries, directory] = [[], []];
    let offset = 0;
    for (const [path, { bytes, saved }] of files) {
      const name = encode(path);
      const time = (saved.getHours() << 11) | (saved.getMinutes() << 5) | (saved.getSeconds() >> 1);
      const year = Math.max(saved.getFullYear() - 1980, 0);
      const date = (year << 9) | ((saved.getMonth() + 1) << 5) | saved.getDate();
      const sizes = long(crc(bytes), bytes.length, bytes.length);
      const about = [...short(20, 0x800, 0, time, date), ...sizes, ...short(name.length, 0)];
      const header = Uint8Array.from([...long(0x04034b50), ...about, ...name]);
      entries.push(header, bytes);
      directory.push(...long(0x02014b50), ...short(20), ...about, ...short(0, 0, 0));
      directory.push(...long(0, offset), ...name);
      offset += header.length + bytes.length;
    }
    const end = [...long(0x06054b50), ...short(0, 0, files.size, files.size)];
    const comment = encode("twentyone: one student's work"); // which `grade` looks for
    end.push(...long(directory.length, offset), ...short(comment.length), ...comment);
    const tail = Uint8Array.from([...directory, ...end]);
    return new Blob([...entries, tail], { type: "application/zip" });
  }

  // Corrections, clean copies and uploads are work.py's. It gets a copy of the files, in a Python
  // of its own, and those that it changed are stored, the backups first.
  async function askPython(contents, course, { clean = "", upload = null }) {
    const waiting = tell("One moment", ["Your notebooks are being prepared."], { mustWait: true });
    try {
      const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", SITE));
      const { FS, pyimport } = await loadPyodide({ packages: ["twentyone"] });
      const before = await readFiles(contents);
      FS.mkdirTree("/course");
      for (const [path, { bytes }] of before) {
        FS.mkdirTree(`/course/${path}`.replace(/\/[^/]*$/, ""));
        FS.writeFile(`/course/${path}`, bytes);
      }
      if (upload) FS.writeFile("/upload", upload);
      const { serve } = pyimport("twentyone.publishing.site.work");
      const reply = serve("/course", JSON.stringify(course), clean, upload ? "/upload" : "");
      const { files, ...result } = JSON.parse(reply);
      result.changed = [];
      for (const path of files) {
        const [old, bytes] = [before.get(path)?.bytes, FS.readFile(`/course/${path}`)];
        if (old?.length === bytes.length && old.every((byte, n) => byte === bytes[n])) continue;
        await writeFile(contents, path, bytes);
        result.changed.push(path);
      }
      localStorage.setItem(STAMP, course.stamp);
      return result;
    } finally {
      waiting.close();
    }
  }

  // Starting

  // Two tabs would save over each other's notebooks, so the second waits for the first to close.
  async function beTheOnlyTab() {
    if (!navigator.locks) return;
    const lock = new Promise((granted) => {
      navigator.locks.request(STAMP, () => new Promise(granted)); // held for the life of the page
    });
    const later = new Promise((resolve) => setTimeout(resolve, 1000));
    if (await Promise.race([lock, later])) return;
    const sentences = [
      "Two tabs would save over each other's work. Go on in the other tab, or close it, and this one will start.",
    ];
    const warning = tell("The course is open in another tab", sentences, { mustWait: true });
    await lock;
    warning.close();
  }

  // Python reads the notebooks' folder through a service worker, which must be there before it.
  async function pythonCanReadFiles() {
    const workers = navigator.serviceWorker;
    if (!workers) return false;
    const key = `${STAMP} reloaded`;
    if (!workers.controller && wasBypassed && !sessionStorage.getItem(key)) {
      sessionStorage.setItem(key, "yes");
      location.reload();
      await new Promise(() => {});
    }
    for (let tries = 0; !workers.controller && tries < 300; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    if (workers.controller) sessionStorage.removeItem(key);
    return Boolean(workers.controller);
  }

  let wasBypassed = false; // as by a forced reload
  navigator.serviceWorker?.getRegistration(SITE).then((registration) => {
    wasBypassed = Boolean(registration?.active) && !navigator.serviceWorker.controller;
  });

  // The lock is asked for too, so that the browser's cache holds the one of this very build.
  const fresh = (path) => fetch(path, { cache: "no-cache" }).then((reply) => reply.json());
  const loading = Promise.all([fresh("course.json"), fresh(`${SITE}pyodide/pyodide-lock.json`)]);

  const writeAll = (contents, texts) =>
    Promise.all(Object.entries(texts).map(([name, text]) => writeFile(contents, name, encode(text))));

  async function prepareFolder(contents, course) {
    const address = new URL(location);
    const clean = address.searchParams.get("clean") ?? "";
    address.searchParams.delete("clean"); // a reload must not make another
    history.replaceState(history.state, "", address);
    if (!(await contents.get("", { content: true })).content.length) {
      await writeAll(contents, course.files);
      const { data = {} } = JSON.parse(course.files["handout.json"] ?? "{}");
      for (const name in data) await writeFile(contents, name, fromBase64(data[name]));
      localStorage.setItem(STAMP, course.stamp);
    }
    const isDue = clean || localStorage.getItem(STAMP) !== course.stamp;
    return isDue ? askPython(contents, course, { clean }) : { said: [] };
  }

  // JupyterLab takes a file for saved when its saving ends, even if it was changed meanwhile.
  function keepEditsMadeWhileSaving(widget, { model, saveState }) {
    let saved;
    saveState.connect((_, state) => {
      if (state === "started") saved = model.toString();
      if (state === "completed" && model.toString() !== saved) model.dirty = true;
    });
  }

  function addBar(app, Widget, course) {
    const { contents } = app.serviceManager;
    const documents = () => [...app.shell.widgets("main")].flatMap((w) => w.context ?? []);
    const save = () => Promise.all(documents().map((each) => each.model.dirty && each.save()));
    const download = orTell("Your work could not be downloaded", async () => {
      await save();
      const href = URL.createObjectURL(zipped(await readFiles(contents)));
      const name = (course.title || "twentyone").replace(/[^\p{L}\p{N}]+/gu, "-");
      element("a", { href, download: `${name}-my-work.zip` }).click();
    });
    const putBack = orTell("Your work could not be put back", async () => {
      const upload = new Uint8Array(await chooser.files[0].arrayBuffer());
      chooser.value = "";
      await save();
      const { said, changed } = await askPython(contents, course, { upload });
      await Promise.all(documents().map((each) => changed.includes(each.path) && each.revert()));
      tell("Putting your work back", said);
    });
    const chooser = element("input", { type: "file", accept: ".zip", onchange: putBack });
    const node = element(
      "div",
      { id: "twentyone-bar" },
      element("a", { href: SITE, title: "The first page" }, course.title || "Twenty-one"),
      element("span", {}, "Your work is kept in this browser only."),
      element("button", { onclick: download }, "Download my work"),
      element("button", { onclick: () => chooser.click() }, "Put my work back"),
    );
    node.style.minHeight = "40px";
    app.shell.add(new Widget({ node }), "header");
    document.addEventListener("visibilitychange", save);
    addEventListener("beforeunload", (event) => {
      if (!documents().some((each) => each.model.dirty)) return;
      save();
      event.preventDefault();
    });
  }

  async function showDemos(app, { files }) {
    await pythonCanReadFiles();
    await writeAll(app.serviceManager.contents, files);
    const run = orTell("The demos could not start", async () => {
      const sentences = ["This can take a minute. After that, no click has to wait."];
      const waiting = tell("Preparing the demos", sentences, { mustWait: true });
      const [path] = Object.keys(files);
      const notebook = await app.commands.execute("docmanager:open", { path });
      await notebook.sessionContext.ready;
      await app.commands.execute("notebook:run-all-cells");
      document.body.classList.add("twentyone-demos");
      waiting.close();
    });
    app.restored.then(run);
  }

  // JupyterLab opens no notebook until this is done.
  async function activate(app, Widget) {
    const [course] = await loading;
    if (course.isDemo) return showDemos(app, course);
    await beTheOnlyTab();
    addBar(app, Widget, course);
    for (const kind of ["Notebook", "Editor"]) {
      app.docRegistry.addWidgetExtension(kind, { createNew: keepEditsMadeWhileSaving });
    }
    const canRead = await pythonCanReadFiles();
    const { said, open } = await prepareFolder(app.serviceManager.contents, course);
    const isLinked = new URL(location).searchParams.has("path");
    app.restored.then(async () => {
      if (said.length) {
        const news = tell("Your notebooks were brought up to date", said);
        await new Promise((closed) => news.addEventListener("close", closed));
      }
      const isEmpty = !isLinked && ![...app.shell.widgets("main")].some((w) => w.context);
      const names = (await app.serviceManager.contents.get("", { content: true })).content;
      const first = Object.keys(course.files).find((name) => names.some((f) => f.name === name));
      const path = open ?? (isEmpty && first);
      if (path) await app.commands.execute("docmanager:open", { path });
      if (isEmpty && innerWidth < 1000) app.shell.collapseLeft();
      if (!canRead) {
        tell("Python cannot read your files here", [
          "This happens in some private windows, and at an address that does not begin with https.",
          "check() works, but check_saved(), progress(), input() and an assignment's own exercises do not.",
        ]);
      }
      navigator.storage?.persist?.();
    });
  }

  const styles = new URL("extensions/twentyone/lab.css", SITE);
  document.head.append(element("link", { rel: "stylesheet", href: styles }));
  let shared;
  (window._JUPYTERLAB ??= {}).twentyone = {
    init: (scope) => void (shared = scope),
    get: async () => {
      const { Widget } = (await Object.values(shared["@lumino/widgets"])[0].get())();
      const start = orTell("The course could not be prepared", (app) => activate(app, Widget));
      return () => ({ id: "twentyone:work", autoStart: true, activate: start });
    },
  };
})();
