// What the toolbar's buttons do to a textarea.

/** Replace the selection as typing would, so that Undo still works. */
export function insert(area, text) {
  area.focus();
  if (document.execCommand("insertText", false, text)) return;
  area.setRangeText(text, area.selectionStart, area.selectionEnd, "end");
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

function wrap(area, before, after, placeholder) {
  // Markdown allows no space just inside a mark.
  const chosen = area.value.slice(area.selectionStart, area.selectionEnd);
  const start = area.selectionStart + (chosen.trim() ? chosen.length - chosen.trimStart().length : chosen.length);
  const words = chosen.trim();
  const inside = words || placeholder;
  area.setSelectionRange(start, start + words.length);
  insert(area, before + inside + after);
  area.setSelectionRange(start + before.length, start + before.length + inside.length);
}

function prefix(area, mark) {
  const { value, selectionStart, selectionEnd } = area;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const lines = value.slice(start, end).split("\n");
  const isMarked = lines.every((line) => line.startsWith(mark));
  area.setSelectionRange(start, end);
  insert(area, lines.map((line) => (isMarked ? line.slice(mark.length) : mark + line)).join("\n"));
}

function link(area) {
  wrap(area, "[", "](https://)", "words");
  const address = area.selectionEnd + "](".length;
  area.setSelectionRange(address, address + "https://".length);
}

export const MARKS = {
  bold: (area) => wrap(area, "**", "**", "bold"),
  italic: (area) => wrap(area, "*", "*", "italic"),
  heading: (area) => prefix(area, "## "),
  quote: (area) => prefix(area, "> "),
  list: (area) => prefix(area, "- "),
  link,
};
