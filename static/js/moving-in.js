// Takes the reader from a character in the preview to the line of the text that they came from.
document.addEventListener("click", ({ target }) => {
  const number = Number(target.closest("[data-line]")?.dataset.line);
  if (!number) return;
  const box = document.getElementById("id_text");
  const lines = box.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  box.scrollTo(0, (number - 2) * parseFloat(getComputedStyle(box).lineHeight));
});
