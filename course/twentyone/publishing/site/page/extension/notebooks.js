// Mending what JupyterLite does with an open document: its saving, its widgets and its cells.

const SAVE_EVERY = 2000; // milliseconds

// JupyterLab's own autosave is turned off. It starts a save before the last one has ended, and then
// takes its own writing for somebody else's. And after one slow save it waits ten times as long.
function keepSaved(context) {
  const { model } = context;
  const saveNow = context.save.bind(context);
  let lastSave = Promise.resolve();
  context.save = () => {
    const save = lastSave.then(async () => {
      if (context.isDisposed) return;
      const saved = model.toString();
      await saveNow();
      // JupyterLab takes a file for saved when its saving ends, even if it was changed meanwhile.
      if (!context.isDisposed && model.toString() !== saved) model.dirty = true;
    });
    lastSave = save.catch(() => {}); // JupyterLab has told the student what went wrong
    return save;
  };
  context.ready.then(async () => {
    while (!context.isDisposed) {
      if (model.dirty) context.save().then(countThisMinute, console.error);
      await lastSave;
      await pause(SAVE_EVERY);
    }
  });
}

const WIDGET = "application/vnd.jupyter.widget-view+json";

// A saved widget belongs to a Python that has ended, and would say "Loading widget..." for ever.
function replaceSavedWidgets({ model }) {
  for (const { outputs } of model.cells ?? []) {
    for (let index = 0; index < (outputs?.length ?? 0); index++) {
      if (!(WIDGET in outputs.get(index).data)) continue;
      const data = { "text/plain": "Run this cell again to see what was here." };
      outputs.set(index, { output_type: "display_data", data, metadata: {} });
    }
  }
}

// When a cell fails, JupyterLite drops those that wait behind it, but leaves their [*] standing.
function releaseWaitingCells({ model, sessionContext }) {
  sessionContext.iopubMessage.connect((_, { header }) => {
    if (header.msg_type !== "error") return;
    for (const cell of model.cells ?? []) {
      if (cell.executionState === "running") cell.executionState = "idle";
    }
  });
}

const lookedAfter = new WeakSet(); // one document may have several views

function lookAfter(context) {
  if (lookedAfter.has(context)) return;
  lookedAfter.add(context);
  keepSaved(context);
  releaseWaitingCells(context);
  context.ready.then(() => replaceSavedWidgets(context));
}
