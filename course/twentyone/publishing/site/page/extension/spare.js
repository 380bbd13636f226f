// One Python is started before it is needed, and the next notebook to be opened takes it.

const SPARE = "Python for the next notebook";
const SPARE_AFTER = 3000; // milliseconds of rest, so that its start slows no cell down
let spare = null; // the promise of its session

function startSpare({ sessions }) {
  if (spare) return;
  const session = { path: SPARE, name: SPARE, type: "notebook", kernel: { name: "python" } };
  // Only one connection to a kernel can serve its widgets, and that must be the notebook's.
  spare = sessions.startNew(session, { kernelConnectionOptions: { handleComms: false } });
}

// A notebook joins the running session that has its path, so the spare is given that path.
function giveSpareTo({ sessionContext }, services) {
  const initialize = sessionContext.initialize.bind(sessionContext);
  sessionContext.initialize = async () => {
    const { path, name } = sessionContext;
    const hasPython = [...services.sessions.running()].some((session) => session.path === path);
    if (spare && !hasPython && !path.includes("/")) { // the spare works in the top folder
      const taken = spare;
      spare = null;
      await handOver(taken, path, name).catch(console.error); // it may have been shut down
    }
    return initialize();
  };
  let timer;
  sessionContext.statusChanged.connect((_, status) => {
    clearTimeout(timer);
    if (status === "idle") timer = setTimeout(startSpare, SPARE_AFTER, services);
  });
}

async function handOver(starting, path, name) {
  const session = await starting;
  await session.setPath(path);
  await session.setName(name);
  session.dispose(); // this connection only
}
