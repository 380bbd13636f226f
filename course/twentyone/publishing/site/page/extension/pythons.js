// Each notebook has a Python of its own, which takes seconds to start and much memory to keep.
// So a spare one is started ahead for the next notebook, and only a few are kept at a time.

const MOST_PYTHONS = 3; // with the spare
const SPARE = "Python for the next notebook";
const SPARE_AFTER = 3000; // milliseconds of rest, so that its start slows no cell down
let spare = null; // the promise of its session
const notebooks = new Map(); // what we know of each open one, by its context

const pythonOf = (context) => context.sessionContext.session?.kernel;

function startSpare({ sessions }) {
  if (spare || [...notebooks.keys()].filter(pythonOf).length >= MOST_PYTHONS) return;
  const session = { path: SPARE, name: SPARE, type: "notebook", kernel: { name: "python" } };
  // Only one connection to a kernel can serve its widgets, and that must be the notebook's.
  spare = sessions.startNew(session, { kernelConnectionOptions: { handleComms: false } });
}

// A notebook joins the running session that has its path, so the spare is given that path.
async function giveSpareTo({ path, name }, { sessions }) {
  const hasPython = [...sessions.running()].some((session) => session.path === path);
  if (!spare || hasPython || path.includes("/")) return; // the spare works in the top folder
  const taken = spare;
  spare = null;
  const session = await taken;
  await session.setPath(path);
  await session.setName(name);
  session.dispose(); // this connection only
}

// The spare goes first, then a Python that has run no cell, and then the one unused for longest.
// A Python that is at work is never ended.
function makeRoomFor(newcomer) {
  const others = [...notebooks.keys()].filter((each) => each !== newcomer && pythonOf(each));
  const tooMany = others.length + 1 - MOST_PYTHONS;
  if (tooMany >= 0) {
    spare?.then((session) => session.shutdown()).catch(console.error);
    spare = null;
  }
  const lastUse = (each) => notebooks.get(each).lastUse;
  const resting = others.filter((each) => !lastUse(each) || pythonOf(each).status === "idle");
  resting.sort((one, other) => lastUse(one) - lastUse(other));
  for (const context of resting.slice(0, Math.max(tooMany, 0))) {
    notebooks.get(context).hasForgotten = lastUse(context) > 0;
    replaceSavedWidgets(context);
    context.sessionContext.shutdown().catch(console.error);
  }
}

function tellOfTheNewPython() {
  tell("Python has started again in this notebook", [
    `To save memory, only ${MOST_PYTHONS} notebooks have Python at a time.`,
    "All that you wrote is still here, but Python has forgotten the cells that you ran earlier.",
    "To run them again, choose “Run All Above Selected Cell” in the Run menu.",
  ]);
}

function providePython(context, panel, app) {
  if (notebooks.has(context)) return; // one document may have several views
  const { sessionContext } = context;
  const known = { lastUse: 0, hasForgotten: false };
  notebooks.set(context, known);
  context.disposed.connect(() => notebooks.delete(context));

  // A reload brings back every open notebook, but only one that is looked at needs a Python.
  const initialize = sessionContext.initialize.bind(sessionContext);
  sessionContext.initialize = async () => {
    await app.restored;
    while (!panel.isVisible && !panel.isDisposed) await pause(100);
    if (context.isDisposed) return false;
    await giveSpareTo(sessionContext, app.serviceManager).catch(console.error);
    return initialize();
  };

  // Running a cell starts a Python where there is none. Of several cells that are run together,
  // JupyterLab would drop all but the first, so here they all wait for the one start.
  const startKernel = sessionContext.startKernel.bind(sessionContext);
  let starting = null;
  sessionContext.startKernel = () => {
    starting ??= pause(0).then(startKernel).finally(() => (starting = null));
    return starting;
  };

  sessionContext.kernelChanged.connect((_, { oldValue, newValue }) => {
    if (oldValue || !newValue) return;
    if (known.hasForgotten) tellOfTheNewPython();
    Object.assign(known, { lastUse: 0, hasForgotten: false });
    makeRoomFor(context);
  });
  sessionContext.iopubMessage.connect((_, { header }) => {
    const hasRunACell = known.lastUse > 0 || header.msg_type === "execute_input";
    if (hasRunACell) known.lastUse = Date.now();
  });
  let timer;
  sessionContext.statusChanged.connect((_, status) => {
    clearTimeout(timer);
    if (status === "idle") timer = setTimeout(startSpare, SPARE_AFTER, app.serviceManager);
  });
}
