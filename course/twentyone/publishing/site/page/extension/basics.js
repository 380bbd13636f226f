// What every part of the extension uses, and its dialogs.

const SITE = new URL("../../", document.currentScript.src);
const STAMP = `twentyone ${SITE.pathname}`; // the key of the edition last brought in
const encode = (text) => new TextEncoder().encode(text);
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

function tell(heading, sentences, { mustWait = false } = {}) {
  const dialog = element("dialog", { className: "twentyone-dialog" }, element("h2", {}, heading));
  dialog.append(...sentences.map((sentence) => element("p", {}, sentence)));
  dialog.ariaLabel = heading;
  if (mustWait) dialog.oncancel = (event) => event.preventDefault();
  else dialog.append(element("button", { onclick: () => dialog.close() }, "OK"));
  dialog.onclose = () => dialog.remove();
  dialog.onkeydown = (event) => event.stopPropagation(); // or Jupyter takes Enter for itself
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

const orTell = (heading, work) => async (...given) => {
  try {
    await work(...given);
  } catch (error) {
    console.error(error);
    tell(heading, ["Reload the page and try again.", `${error}`.trim().split("\n").pop()]);
  }
};
