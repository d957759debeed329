// The strategy list. It is written into the form's text box, and the server says what is legal.

import { enableDragging } from "./dragging.js";
import { dataIn, element, post } from "./page.js";
import { same, startPicker } from "./picker.js";

const root = document.querySelector("[data-list-maker]");
const part = (name) => root.querySelector(`[data-${name}]`);
const list = root.querySelector(".strategy-rows");
const text = root.querySelector("textarea");
const data = dataIn("picker-data");
const { limits } = data;
const markChosen = startPicker(root, data, { toggle, add });
let entries = data.entries;
let typing = false;
let checking;

const known = () => entries.filter((entry, place) => entries.findIndex((each) => same(each, entry)) === place);
const counts = () => `${known().length} of ${limits.moves} moves · ${entries.length} of up to ${limits.entries} entries`;

function toggle(move) {
  if (!entries.some((entry) => same(entry, move))) return add(move);
  entries = entries.filter((entry) => !same(entry, move));
  changed(`Removed ${move.name}. ${counts()}.`);
}

// As late as it can go without coming twice running.
function add(move) {
  let place = entries.length;
  while (place >= 0 && (same(entries[place - 1], move) || same(entries[place], move))) place -= 1;
  if (place < 0) place = entries.length;
  entries.splice(place, 0, move);
  changed(`Added ${move.name} as entry ${place + 1}. ${counts()}.`);
}

function shift(from, to, control) {
  if (to < 0 || to >= entries.length) return;
  entries.splice(to, 0, ...entries.splice(from, 1));
  changed(`${entries[to].name} is now entry ${to + 1} of ${entries.length}.`);
  focus(to, control);
}

function remove(place) {
  const [gone] = entries.splice(place, 1);
  changed(`Removed ${gone.name}. ${counts()}.`);
  focus(Math.min(place, entries.length - 1), "remove");
}

function focus(place, control) {
  (list.children[place]?.querySelector(`.${control}`) ?? root.querySelector("#move-search")).focus();
}

function row(entry, place) {
  const button = (className, sign, label, onclick) =>
    element("button", { type: "button", className, ariaLabel: label, title: label, onclick }, sign);
  const grip = button("grip", place + 1, `Entry ${place + 1}: ${entry.name}`);
  grip.setAttribute("aria-describedby", "list-help");
  grip.onkeydown = (event) => {
    const to = { ArrowUp: place - 1, ArrowDown: place + 1, Home: 0, End: entries.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    shift(place, to, "grip");
  };
  const up = button("up", "↑", `Move ${entry.name} up`, () => shift(place, place - 1, "up"));
  const down = button("down", "↓", `Move ${entry.name} down`, () => shift(place, place + 1, "down"));
  up.ariaDisabled = place === 0;
  down.ariaDisabled = place === entries.length - 1;
  const repeat = button("repeat", "+", `Repeat ${entry.name}`, () => {
    add(entry);
    focus(entries.indexOf(entry, place), "repeat");
  });
  const drop = button("remove", "✕", `Remove ${entry.name}`, () => remove(place));
  const middle = entry.level ? [...named(entry), up, down, repeat] : [respelling(entry, place)];
  return element("li", {}, grip, ...middle, drop);
}

function named({ name, level }) {
  const spoken = element("span", { className: "visually-hidden" }, "level ");
  return [
    element("span", { className: "move" }, name),
    element("span", { className: `level level-${level}` }, spoken, level),
  ];
}

// An entry that isn't a move yet keeps its place, as a box in which to mend it.
function respelling(entry, place) {
  const ariaLabel = `Entry ${place + 1} is not a move yet`;
  const box = element("input", { className: "move form-control", value: entry.line, ariaLabel });
  box.oninput = () => {
    entry.name = entry.line = box.value;
    write();
  };
  box.onkeydown = (event) => event.key === "Enter" && event.preventDefault();
  return box;
}

function draw() {
  list.replaceChildren(...entries.map(row));
  part("empty").hidden = entries.length > 0;
  part("counts").textContent = counts();
  if (part("finish")) part("finish").hidden = !typing && known().length >= limits.moves;
  markChosen(known());
}

function changed(news) {
  draw();
  write();
  part("announcer").textContent = news;
}

function write() {
  text.value = entries.map((entry, place) => `${place + 1}. ${entry.line}`).join("\n");
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

function report({ problems, warnings }) {
  const say = (className) => (words) => element("p", { className }, words);
  // A list that is still being picked isn't wrong yet.
  const unfinished = known().length < limits.moves && problems.length === 1 && entries.every((entry) => entry.level);
  const lines = [...problems.map(say(unfinished && !text.ariaInvalid ? "" : "problem")), ...warnings.map(say("warning"))];
  if (!problems.length) lines.unshift(say("legal")("✓ This list is legal."));
  part("verdict").replaceChildren(...lines);
  const tally = document.querySelector("[data-tally-moves]");
  if (!tally) return;
  tally.textContent = `${known().length} of ${limits.moves} moves`;
  tally.classList.toggle("done", !problems.length);
}

async function check() {
  const asked = text.value;
  const verdict = await post(text.form, root.dataset.check, new URLSearchParams({ strategy_text: asked }));
  if (asked !== text.value) return false;
  const mended = verdict.entries.length === entries.length && verdict.entries.some((entry, place) => entry.level && !entries[place].level);
  if (typing || (mended && !list.querySelector(".held"))) {
    const place = [...list.children].indexOf(document.activeElement.closest("li"));
    entries = verdict.entries;
    draw();
    if (place >= 0) focus(place, "grip");
  }
  report(verdict);
  return true;
}

function failed(error) {
  part("verdict").replaceChildren(element("p", {}, `The list wasn't checked. ${error.message}`));
}

function setTyping(now) {
  typing = now;
  part("typed").classList.toggle("no-js", !typing);
  for (const shown of [part("picker"), list, root.querySelector("#list-help")]) shown.hidden = typing;
  part("switch").textContent = typing ? "Back to the picker" : "Type the list instead";
  draw();
  if (typing) part("empty").hidden = true;
}

// The picker would write over text in which no entries could be found.
const unreadable = () => text.value.trim() !== "" && entries.length === 0;

part("switch").addEventListener("click", async () => {
  if (!typing) {
    setTyping(true);
    text.focus();
  } else if ((await check().catch(failed)) && !unreadable()) {
    setTyping(false);
  }
});
text.addEventListener("input", () => {
  clearTimeout(checking);
  checking = setTimeout(() => check().catch(failed), typing ? 600 : 200);
});
enableDragging(list, (from, to) => shift(from, to, "grip"));
setTyping(unreadable());
report(data);
// Going back to the page can restore newer text than it was drawn with.
addEventListener("pageshow", async () => {
  if (text.value === text.defaultValue) return;
  setTyping(true);
  if ((await check().catch(failed)) && !unreadable()) setTyping(false);
});
