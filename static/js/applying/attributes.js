// The figures that follow the attributes, looked up in the engine's table.

import { dataIn, element } from "./page.js";

const section = document.getElementById("attributes");
const inputs = [...section.querySelectorAll("input")];
const builds = dataIn("builds");

function show() {
  const values = inputs.map((input) => Number(input.value));
  const left = values.reduce((rest, value) => rest - value, Number(section.dataset.points));
  const figures = builds[values.join()];
  section.querySelector("[data-points-left]").textContent = left;
  section.querySelector("[data-defence]").textContent = figures?.[0] ?? "–";
  for (const cell of document.querySelectorAll("[data-chance]")) {
    cell.textContent = figures?.[cell.dataset.chance] ?? "–";
  }
  const tally = document.querySelector("[data-tally-points]");
  if (!tally) return;
  const points = `${Math.abs(left)} point${Math.abs(left) === 1 ? "" : "s"}`;
  tally.textContent = left === 0 ? "Points" : `${points} ${left > 0 ? "left" : "over"}`;
  tally.classList.toggle("done", left === 0 && Boolean(figures));
}

function stepper(input, step, sign, word) {
  const button = element("button", { type: "button", className: "btn btn-outline-secondary" }, sign);
  button.ariaLabel = `${word} ${input.name}`;
  button.onclick = () => {
    input.value = Math.min(Math.max(Math.round(Number(input.value)) + step, input.min), input.max);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return button;
}

for (const input of inputs) {
  input.before(stepper(input, -1, "−", "Less"));
  input.after(stepper(input, 1, "+", "More"));
}
section.addEventListener("input", () => {
  section.querySelector("[data-points-fault]").replaceChildren();
  show();
});
addEventListener("pageshow", show);
show();
