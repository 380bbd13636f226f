// The site's JupyterLab extension: it looks after the student's work, which lives in this browser.
// It is a federated module written out by hand, so that building a site needs no bundler:
// build.py joins the files of this folder into one script, with this one last.

// Two tabs would save over each other's notebooks, so the second waits for the first to close.
async function beTheOnlyTab() {
  if (!navigator.locks) return;
  const lock = new Promise((granted) => {
    navigator.locks.request(STAMP, () => new Promise(granted)); // held for the life of the page
  });
  if (await Promise.race([lock, pause(1000)])) return;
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
    await pause(50);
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
async function activate(app, Widget, serviceWorker) {
  const [course] = await loading;
  if (course.isDemo) return showDemos(app, course);
  await beTheOnlyTab();
  addBar(app, Widget, course);
  const services = app.serviceManager;
  const whenOpened = (kind, work) =>
    app.docRegistry.addWidgetExtension(kind, {
      createNew: (panel, context) => void work(context, panel),
    });
  whenOpened("Editor", lookAfter);
  whenOpened("Notebook", lookAfter);
  whenOpened("Notebook", (context, panel) => providePython(context, panel, app));
  const canRead = await pythonCanReadFiles();
  if (canRead) await serviceWorker.ready; // a Python that starts sooner gets no files
  await app.activatePlugin("@jupyterlite/pyodide-kernel-extension:kernel");
  startSpare(services);
  const { said, open } = await prepareFolder(services.contents, course);
  const isLinked = new URL(location).searchParams.has("path");
  app.restored.then(async () => {
    if (said.length) {
      const news = tell("Your notebooks were brought up to date", said);
      await new Promise((closed) => news.addEventListener("close", closed));
    }
    const isEmpty = !isLinked && ![...app.shell.widgets("main")].some((w) => w.context);
    const names = (await services.contents.get("", { content: true })).content;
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
    if (IS_IN_A_FRAME) tellOfTheFrame();
    askToKeepForGood();
  });
}

const styles = new URL("extensions/twentyone/lab.css", SITE);
document.head.append(element("link", { rel: "stylesheet", href: styles }));
let shared;
(window._JUPYTERLAB ??= {}).twentyone = {
  init: (scope) => void (shared = scope),
  get: async () => {
    const load = async (name) => (await Object.values(shared[name])[0].get())();
    const { Widget } = await load("@lumino/widgets");
    const { IServiceWorkerManager } = await load("@jupyterlite/apputils");
    const start = (app, serviceWorker) => activate(app, Widget, serviceWorker);
    return () => ({
      id: "twentyone:work",
      autoStart: true,
      requires: [IServiceWorkerManager],
      activate: orTell("The course could not be prepared", start),
    });
  },
};
