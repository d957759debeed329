// Rearranging a show by dragging, by keyboard or by number. The numbers are what is saved.
import { enableDragging } from "./applying/dragging.js";

const form = document.querySelector("[data-running-order]");
const list = form?.querySelector(".running-order");

function shift(from, wanted) {
  const rows = [...list.children];
  const row = rows[from];
  const to = Math.min(Math.max(wanted, 0), rows.length - 1);
  // The others move round it, so that it keeps the focus.
  if (to < from) row.after(...rows.slice(to, from));
  else row.before(...rows.slice(from + 1, to + 1));
  list.querySelectorAll(".place").forEach((box, at) => (box.value = at + 1));
  if (to !== from) form.elements.saw.dataset.unsaved = "";
  const unsaved = "unsaved" in form.elements.saw.dataset ? " Not saved yet." : "";
  form.querySelector("[role=status]").textContent =
    `${row.querySelector("h2").textContent} is ${to + 1} of ${rows.length}.${unsaved}`;
}

const placeOf = (part) => [...list.children].indexOf(part.closest("li"));

if (list) {
  for (const part of form.querySelectorAll("[data-with-script]")) part.hidden = false;
  enableDragging(list, shift);
  list.addEventListener("keydown", (event) => {
    if (!event.target.matches(".grip") || list.querySelector(".held")) return;
    const from = placeOf(event.target);
    const to = { ArrowUp: from - 1, ArrowDown: from + 1, Home: 0, End: Infinity }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    shift(from, to);
    event.target.scrollIntoView({ block: "center", behavior: "instant" });
  });
  list.addEventListener("change", ({ target }) => {
    if (target.validity.valid) shift(placeOf(target), target.valueAsNumber - 1);
  });
  // A typed number moves its row once it loses the focus, which mid-press could move the button too.
  const save = form.querySelector(".save-order button");
  save?.addEventListener("mousedown", (event) => event.preventDefault());
  save?.addEventListener("click", () => save.focus());
}
