// The bar above the notebooks: how safe the work is, and its two buttons.

const MINUTES = `${STAMP} minutes`; // the key of how long was worked since the last download
const REMIND_AFTER = 30; // minutes
const IS_IN_A_FRAME = window.top !== window;
const risk = element("span", { role: "status" });
let isKeptForGood = false;
let lastMinute = null;

const minutesWorked = () => Number(localStorage.getItem(MINUTES));

function countThisMinute() {
  const minute = Math.floor(Date.now() / 60000);
  if (minute === lastMinute) return;
  lastMinute = minute;
  localStorage.setItem(MINUTES, minutesWorked() + 1);
  showRisk();
}

function showRisk() {
  const halfHours = Math.floor(minutesWorked() / REMIND_AFTER);
  let sentence = "This browser may delete your work, so download it now and then.";
  if (halfHours > 0) {
    sentence = `Over ${halfHours * REMIND_AFTER} minutes of your work are in no download yet.`;
  } else if (IS_IN_A_FRAME) {
    sentence = "Work done inside this frame may not be there in a tab of its own.";
  } else if (isKeptForGood) {
    sentence = "Your work is kept in this browser only.";
  }
  if (risk.textContent !== sentence) risk.textContent = risk.title = sentence;
  risk.classList.toggle("twentyone-reminder", halfHours > 0);
}

async function askToKeepForGood() {
  isKeptForGood = Boolean(await navigator.storage?.persist?.());
  showRisk();
}

function tellOfTheFrame() {
  return tell("The course is inside another page", [
    "Your browser may keep the work that you do here apart from the work that you do in a tab of its own, and may delete it sooner.",
    "If you have work here already, press “Download my work”, and then “Put my work back” in the new tab.",
    element("a", { href: SITE, target: "_blank" }, "Open the course in a tab of its own"),
  ]);
}

function addBar(app, Widget, course) {
  const { contents } = app.serviceManager;
  const documents = () => [...app.shell.widgets("main")].flatMap((w) => w.context ?? []);
  const unsaved = () => documents().filter((each) => each.model.dirty);
  const save = () => Promise.all(unsaved().map((each) => each.save()));
  const download = orTell("Your work could not be downloaded", async () => {
    await save();
    const href = URL.createObjectURL(zipped(await readFiles(contents)));
    const name = (course.title || "twentyone").replace(/[^\p{L}\p{N}]+/gu, "-");
    element("a", { href, download: `${name}-my-work.zip` }).click();
    localStorage.removeItem(MINUTES);
    showRisk();
  });
  const putBack = orTell("Your work could not be put back", async () => {
    const upload = new Uint8Array(await chooser.files[0].arrayBuffer());
    chooser.value = "";
    await save();
    const { said, changed } = await askPython(contents, course, { upload });
    for (const each of documents().filter(({ path }) => changed.includes(path))) {
      await each.revert();
      replaceSavedWidgets(each);
    }
    tell("Putting your work back", said);
  });
  const chooser = element("input", { type: "file", accept: ".zip", onchange: putBack });
  const node = element(
    "div",
    { id: "twentyone-bar" },
    element("a", { href: SITE, title: "The first page" }, course.title || "Twenty-one"),
    risk,
    element("button", { onclick: download }, "Download my work"),
    element("button", { onclick: () => chooser.click() }, "Put my work back"),
  );
  showRisk();
  node.style.minHeight = "40px";
  app.shell.add(new Widget({ node }), "header");
  document.addEventListener("visibilitychange", save);
  addEventListener("beforeunload", (event) => {
    if (!unsaved().length) return;
    save();
    event.preventDefault();
  });
}
