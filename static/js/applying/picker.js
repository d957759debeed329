// The searchable catalogue, and moves of the handler's own.

import { element } from "./page.js";

export const same = (one, other) => one?.name === other?.name && one?.level === other?.level;

const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

// Returns a function that marks the moves which have been chosen.
export function startPicker(root, { catalogue, caps }, { toggle, add }) {
  const search = root.querySelector("#move-search");
  const tabs = [...root.querySelectorAll("[data-level]")];
  const shelves = [...root.querySelectorAll("[data-shelf]")];
  const ownName = root.querySelector("[data-own-name]");
  const offers = catalogue.map((move) => {
    const button = element("button", { type: "button", onclick: () => toggle(move) }, move.name);
    button.ariaLabel = `${move.name}, level ${move.level}`;
    root.querySelector(`[data-shelf="${move.level}"] > div`).append(button);
    return { move, button };
  });
  const shown = () => offers.filter(({ button }) => !button.hidden);
  let level = "";

  // The catalogue is one stop for the Tab key; the arrow keys move within it.
  function stopAt(chosen) {
    for (const offer of offers) offer.button.tabIndex = offer === chosen ? 0 : -1;
  }

  function filter() {
    const words = search.value.split(/\s+/).map(folded);
    for (const { move, button } of offers) {
      const named = words.every((word) => folded(move.name).includes(word));
      button.hidden = !named || (level !== "" && move.level !== Number(level));
    }
    for (const shelf of shelves) shelf.hidden = !shelf.querySelector("button:not([hidden])");
    for (const tab of tabs) tab.ariaPressed = tab.dataset.level === level;
    root.querySelector("[data-none]").hidden = shown().length > 0;
    stopAt(shown()[0]);
  }

  function addOwn() {
    const name = ownName.value.normalize("NFC").trim().replace(/\s+/g, " ");
    if (!name) return ownName.focus();
    const level = Number(root.querySelector("[data-own-level]").value);
    const known = catalogue.find((move) => move.level === level && folded(move.name) === folded(name));
    const escaped = name.replace(/[!-/:-@[-`{-~]/g, "\\$&");
    add(known ?? { name, level, line: `${escaped} (Level ${level}, own move)` });
    ownName.value = "";
  }

  const onEnter = (input, act) =>
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      act();
    });

  root.querySelector(".catalogue").addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const choices = shown();
    const next = choices[choices.findIndex(({ button }) => button === event.target) + step];
    if (!next) return;
    event.preventDefault();
    stopAt(next);
    next.button.focus();
  });
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      level = tab.dataset.level;
      filter();
    });
  }
  search.addEventListener("input", filter);
  onEnter(search, () => {
    const exact = shown().find(({ move }) => folded(move.name) === folded(search.value));
    const best = exact ?? shown()[0];
    if (!best || !search.value.trim()) return;
    add(best.move);
    search.value = "";
    filter();
  });
  onEnter(ownName, addOwn);
  root.querySelector("[data-own-add]").addEventListener("click", addOwn);
  filter();

  return (chosen) => {
    for (const { move, button } of offers) button.ariaPressed = chosen.some((each) => same(each, move));
    for (const shelf of shelves) {
      const number = Number(shelf.dataset.shelf);
      const taken = chosen.filter((move) => move.level === number).length;
      const cap = number in caps ? ` of ${caps[number]}` : "";
      shelf.querySelector("[data-taken]").textContent = `${taken}${cap} taken`;
    }
  };
}
