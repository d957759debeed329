// Changing a textarea as typing would, so that Undo still works.

/** Replace the selection. */
export function insert(area, text) {
  const end = area.selectionStart + text.length;
  area.focus();
  // Chromium's insertText lays the page out again for each line, which can take a minute.
  const isIn = text.includes("\n") && document.execCommand("insertHTML", false, text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
  if (isIn) return area.setSelectionRange(end, end);
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
  area.setRangeText(text, area.selectionStart, area.selectionEnd, "end");
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

/** With no more blank lines at its ends than it needs between `before` and `after`. */
function fitted(text, before, after) {
  const needed = (gap, neighbour) => (neighbour.trim() ? "\n\n".slice(gap.length) : "");
  return text
    .replace(/^\n\n/, () => needed(before.slice(-2).match(/\n*$/)[0], before))
    .replace(/\n\n$/, () => (after.trim() ? needed(after.match(/^\n*/)[0], after) : "\n\n"));
}

const held = new Set();

/** Keep the selection's place while the writer types on. Gives a function that fills it, once. */
export function holdPlace(area) {
  const place = { area, start: area.selectionStart, end: area.selectionEnd, seen: area.value };

  function follow() {
    const [was, now] = [place.seen, area.value];
    // An edit ends at the caret, which tells "aa" typed before an "a" from "aa" typed after it.
    let [head, tail] = [0, 0];
    const shorter = Math.min(was.length, now.length);
    while (tail < Math.min(shorter, now.length - area.selectionEnd) && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
    while (head < shorter - tail && was[head] === now[head]) head++;
    const growth = now.length - was.length;
    if (head < place.start && was.length - tail <= place.start) [place.start, place.end] = [place.start + growth, place.end + growth];
    else if (head < place.end) place.start = place.end = Math.min(head, place.start);
    place.seen = now;
  }

  held.add(place);
  area.addEventListener("input", follow);
  return (words) => {
    if (!held.delete(place)) return;
    area.removeEventListener("input", follow);
    if (!words) return;
    const { start, end } = place;
    const text = fitted(words, area.value.slice(0, start), area.value.slice(end));
    const moved = (at) => (at < start ? at : Math.max(at, end) - end + start + text.length);
    const [focused, selection] = [document.activeElement, [area.selectionStart, area.selectionEnd].map(moved)];
    const later = [...held].filter((other) => other.area === area).map((other) => [other, moved(other.start), moved(other.end)]);
    area.setSelectionRange(start, end);
    insert(area, text);
    for (const [other, ...range] of later) [other.start, other.end] = range;
    area.setSelectionRange(...selection);
    if (focused.matches("textarea, input:not([type=file]), select")) focused.focus();
  };
}
