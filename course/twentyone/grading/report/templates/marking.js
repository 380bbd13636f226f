// The marking page. Each mark goes into the browser's storage as it is made, under a key of its
// own, so that neither a reload nor a second tab loses one. marking/marks.py reads the saved file.
"use strict";
const byId = (id) => document.getElementById(id);
const page = JSON.parse(byId("answers").dataset.page);
const groups = [...document.querySelectorAll("article")].map((element) => ({
  element,
  ...JSON.parse(element.dataset.group),
}));
const buttons = [...document.querySelectorAll("[data-item]")];
const rubric = new Map(buttons.map((button) => [button.dataset.item, button]));
const keyOf = (what) => JSON.stringify(["twentyone", page.title, page.question, what]);
const MARKER = "twentyone marker";
const unkept = new Map(); // what the browser refused to store
let current;

function recall(key) {
  try {
    return unkept.get(key) ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function keep(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unkept.delete(key);
  } catch {
    unkept.set(key, value);
  }
}

const ownMark = (group) => recall(keyOf(group.answer));
const shown = () => groups.filter((group) => !group.element.hidden);
const unsavedMarks = () => ownMarks().filter((mark) => !mark.saved);
const isMade = (mark) => mark.items !== null;
const stands = (mark, group) => group.standing.some((other) => other.id === mark.id);
const sameItems = (a, b) => String([...a.items].sort()) === String([...b.items].sort());

// Our own mark until the grader has seen it, and from then on what the grader made of all marks.
// While there is `trouble` or a `notice`, the marks that are `offered` are shown in full.
function stateOf(group) {
  const own = ownMark(group);
  if (!own) return group;
  if (group.seen.includes(own.id)) {
    return !isMade(group) && stands(own, group) ? { ...group, comment: own.comment } : group;
  }
  const unseen = group.standing.filter((mark) => isMade(mark) && !own.replaces.includes(mark.id));
  const markers = [...new Set(unseen.map((mark) => mark.marker))].join(" and ");
  const pending = (trouble) => ({ items: null, comment: own.comment, trouble, offered: [own, ...unseen].filter(isMade) });
  if (!isMade(own)) {
    if (unseen.length) return pending(group.trouble || `This answer has the mark of ${markers}.`);
    return group.standing.some(isMade) ? own : { ...group, comment: own.comment };
  }
  if (!own.items.every((item) => rubric.has(item))) {
    return pending("Your mark uses an item that is no longer in the rubric.");
  }
  if (own.counts && own.counts !== page.counts) {
    return pending(`The rubric counts ${page.counts}, and did not when you marked this.`);
  }
  if (unseen.some((mark) => !sameItems(mark, own))) return pending(`Your mark conflicts with that of ${markers}.`);
  if (unseen.length) return { ...own, notice: `${markers} chose the same items. The comments are joined.`, offered: unseen };
  return own;
}

function scoreText(group, items) {
  if (items === null) return "Not marked";
  const sum = items.reduce((sum, item) => sum + Number(rubric.get(item).dataset.points), group.start);
  const score = Math.min(page.points, Math.max(0, sum));
  return `${Math.round(100 * score + 1e-7) / 100} of ${page.points}`;
}

function say(problem) {
  if (!problem && unkept.size) {
    problem = "This browser is not keeping your marks. Save them before you close or reload the page.";
  }
  byId("problem").textContent = problem;
  byId("problem").hidden = !problem;
}

// A mark is replaced only by someone who was shown it, and a comment alone settles no conflict.
function change(group, changes) {
  const marker = byId("marker").value.trim();
  if (!group) return;
  if (!marker) {
    say("Type your name first, and press Enter.");
    return byId("marker").focus();
  }
  const state = stateOf(group);
  const old = ownMark(group);
  const isMerged = !old || group.seen.includes(old.id);
  const mark = { items: state.items, comment: state.comment, counts: page.counts, ...changes };
  let replaced = group.seen;
  if (!("items" in changes) && (state.trouble || (state.notice && !isMerged))) {
    const isStillOurs = old && (!isMerged || stands(old, group));
    if (isStillOurs) Object.assign(mark, { items: old.items, counts: old.counts });
    replaced = [];
  }
  const replaces = [...new Set([...replaced, ...(old?.replaces ?? []), ...(old?.saved ? [old.id] : [])])];
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  const { answer, students } = group;
  keep(keyOf(answer), { id, replaces, marker, answer, students, ...mark, saved: false });
  drawGroup(group);
  drawPanel();
}

function isOnScreen(group) {
  const { top, bottom, height } = group.element.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) >= Math.min(0.6 * height, 150);
}

// After scrolling, the chosen answer may not be the one that the marker is reading.
function requireCurrentOnScreen() {
  if (!current) return false;
  if (isOnScreen(current)) return true;
  const visible = shown().find(isOnScreen);
  goTo(visible ?? current, !visible);
  say("Nothing was changed, as the chosen answer was off the screen. The one with the blue frame is chosen now.");
  return false;
}

function markCurrent(changes) {
  if (requireCurrentOnScreen()) change(current, changes);
}

function toggle(item) {
  if (!current) return;
  const old = stateOf(current).items ?? [];
  const items = old.includes(item) ? old.filter((other) => other !== item) : [...old, item];
  markCurrent({ items: items.length ? items : null });
}

function drawGroup(group) {
  const state = stateOf(group);
  const box = group.element.querySelector(".trouble");
  const addLine = () => box.appendChild(document.createElement("p"));
  group.element.querySelector(".state").textContent = (state.items ? "✓ " : "") + scoreText(group, state.items);
  box.textContent = state.trouble || state.notice || "";
  for (const mark of state.offered ?? []) {
    const items = mark.items.filter((item) => rubric.has(item));
    const texts = items.map((item) => rubric.get(item).querySelector("span").textContent);
    const line = addLine();
    const button = line.appendChild(document.createElement("button"));
    button.textContent = `Use the mark of ${mark.marker}`;
    button.onclick = () => {
      const own = ownMark(group);
      const draft = own && !isMade(own) && !isMade(state) ? state.comment : "";
      change(group, { items, comment: [mark.comment, draft].filter(Boolean).join("\n") });
    };
    line.append(" ", [scoreText(group, items), ...texts, mark.comment].filter(Boolean).join(" · "));
  }
  const replacedByUs = ownMark(group)?.replaces ?? [];
  for (const mark of group.standing.filter((mark) => !isMade(mark) && !replacedByUs.includes(mark.id))) {
    if (state.comment.includes(mark.comment)) continue;
    addLine().textContent = `${mark.marker} left a comment with no mark, which the student does not see: ${mark.comment}`;
  }
  box.hidden = !box.textContent;
}

function drawPanel() {
  const { items, comment } = current ? stateOf(current) : { items: null, comment: "" };
  for (const [item, button] of rubric) button.setAttribute("aria-pressed", !!items?.includes(item));
  byId("none").setAttribute("aria-pressed", items?.length === 0);
  byId("score").textContent = `${scoreText(current, items)}.`;
  if (byId("comment").value !== comment) byId("comment").value = comment;
  const marked = shown().filter((group) => stateOf(group).items);
  const unsaved = unsavedMarks().length;
  byId("progress").textContent = `${marked.length} of ${shown().length} different answers marked.`;
  byId("unsaved").textContent = unsaved ? `${unsaved} not yet in a file` : "";
  say("");
}

function goTo(group, scroll = true) {
  current?.element.removeAttribute("aria-current");
  current = group;
  current?.element.setAttribute("aria-current", "true");
  if (scroll) current?.element.scrollIntoView({ block: "start" });
  keepView();
  drawPanel();
}

function keepView() {
  const view = { share: byId("share").value, anonymous: byId("anonymous").checked, keys: byId("keys").checked };
  keep(keyOf("view"), { ...view, answer: current?.answer });
}

function step(by) {
  goTo(shown()[shown().indexOf(current) + by] ?? current);
}

function nextUnmarked() {
  const all = shown();
  const after = all.indexOf(current) + 1;
  const inTurn = [...all.slice(after), ...all.slice(0, after)];
  const needsUs = (state) => !state.items || state.notice;
  goTo(inTurn.find((group) => needsUs(stateOf(group))) ?? current);
}

function applyView() {
  const share = byId("share").value;
  document.body.classList.toggle("anonymous", byId("anonymous").checked);
  for (const group of groups) {
    const shares = ["", `marker ${group.marker}`, `section ${group.section}`];
    group.element.hidden = !shares.includes(share);
  }
  goTo(shown().includes(current) ? current : shown()[0], false);
}

// Marks on answers that have since changed are saved too, so that the grader can point them out.
function ownMarks() {
  let keys = [...unkept.keys()];
  try {
    keys = [...new Set([...keys, ...Object.keys(localStorage)])];
  } catch {
    // There is no storage, so every mark is among the unkept.
  }
  const prefix = keyOf("").slice(0, -2);
  return keys.filter((key) => key.startsWith(prefix)).map(recall).filter((value) => value?.id);
}

function save() {
  const marks = ownMarks();
  if (!marks.length) return say("You have made no marks in this browser yet.");
  const { format, title, question } = page;
  const texts = new Map(groups.map((group) => [group.answer, group.text]));
  const entries = marks.map(({ saved, ...mark }) => ({ ...mark, text: texts.get(mark.answer) }));
  const file = { format, title, question, marks: entries };
  const link = document.createElement("a");
  const time = new Date().toISOString().slice(0, 19).replace(/\D/g, "");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }));
  link.download = `${question}-${byId("marker").value.trim()}-${time}.json`;
  link.click();
  for (const mark of marks) keep(keyOf(mark.answer), { ...mark, saved: true });
  drawPanel();
}

const KEYS = {
  j: () => step(1),
  k: () => step(-1),
  ArrowRight: () => step(1),
  ArrowLeft: () => step(-1),
  u: nextUnmarked,
  c: () => byId("comment").focus({ preventScroll: true }),
  x: () => markCurrent({ items: null, comment: "" }),
  w: () => current?.element.querySelector("a").click(),
  n: () => byId("anonymous").click(),
  s: save,
  0: () => markCurrent({ items: [] }),
};
buttons.slice(0, 9).forEach((button, index) => (KEYS[index + 1] = () => toggle(button.dataset.item)));

document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target.matches("textarea, #marker")) {
    if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey)) return;
    event.target.blur();
  } else {
    const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    const isForMenu = event.target.matches("select") && event.key.startsWith("Arrow");
    if (!action || isForMenu || !byId("keys").checked) return;
    action();
  }
  event.preventDefault();
};
for (const [item, button] of rubric) button.onclick = () => toggle(item);
for (const group of groups) group.element.onclick = () => goTo(group, false);
byId("none").onclick = KEYS[0];
byId("save").onclick = save;
byId("comment").oninput = () => change(current, { comment: byId("comment").value });
byId("marker").oninput = () => keep(MARKER, byId("marker").value);
byId("anonymous").onchange = applyView;
byId("share").onchange = applyView;
byId("keys").onchange = keepView;
byId("comment").onfocus = requireCurrentOnScreen;
window.onstorage = () => {
  groups.forEach(drawGroup);
  drawPanel();
};
window.onbeforeunload = (event) => {
  if (unkept.size && unsavedMarks().length) event.preventDefault();
};

const view = recall(keyOf("view")) ?? {};
byId("marker").value = recall(MARKER) ?? "";
byId("anonymous").checked = !!view.anonymous;
byId("keys").checked = view.keys ?? true;
byId("share").value = view.share ?? "";
if (byId("share").selectedIndex < 0) byId("share").value = "";
current = groups.find((group) => group.answer === view.answer);
groups.forEach(drawGroup);
applyView();
if (current !== shown()[0]) goTo(current);
if (!byId("marker").value) byId("marker").focus();
