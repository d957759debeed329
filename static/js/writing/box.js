// A textarea's toolbar, count, pictures and live preview.
import { MARKS, insert } from "./marks.js";
import { post } from "./post.js";

const SHORTCUTS = { b: MARKS.bold, i: MARKS.italic };
const UPLOAD_PATIENCE = 180_000;

function setUp(box) {
  const find = (selector) => box.querySelector(selector);
  const area = find("textarea");
  const pane = find(".previewing");
  const note = find("[data-box-note]");
  const limit = Number(box.dataset.limit);
  let previewed, timer, isPreviewing;

  function count() {
    const words = area.value.match(/\S+/g)?.length ?? 0;
    const characters = [...area.value].length;
    const shown = find("[data-count]");
    const figure = (number) => number.toLocaleString("en-GB");
    shown.textContent = `${figure(words)} word${words === 1 ? "" : "s"} · ${figure(characters)} of ${figure(limit)} characters`;
    shown.classList.toggle("is-over", characters > limit);
  }

  async function preview() {
    const text = area.value;
    if (isPreviewing || text === previewed || !pane.offsetParent) return;
    isPreviewing = true;
    const { html, problem, wait } = await post(box.dataset.previewUrl, { text });
    if (wait) {
      // The last preview stays until the site will take another.
      note.textContent = `The preview is paused. ${problem}`;
      return setTimeout(() => ((isPreviewing = false), (note.textContent = ""), preview()), wait * 1000);
    }
    isPreviewing = false;
    if (html === undefined) {
      find("[data-preview]").textContent = problem ?? "The preview can't be reached just now.";
      previewed = undefined;
      return;
    }
    find("[data-preview]").innerHTML = html; // Sanitised by the server.
    previewed = text;
    followScroll();
    preview();
  }

  function followScroll() {
    const room = area.scrollHeight - area.clientHeight;
    if (room > 0) pane.scrollTop = (area.scrollTop / room) * (pane.scrollHeight - pane.clientHeight);
  }

  function flip(toPreview) {
    box.classList.toggle("is-flipped", toPreview);
    find("[data-flip]").setAttribute("aria-pressed", toPreview);
    preview();
  }

  async function upload(picture) {
    const alt = prompt("What does the picture show? This is for readers who can't see it.");
    if (alt === null) return;
    note.textContent = "Uploading the picture…";
    const { markdown, error } = await post(box.dataset.uploadUrl, { picture, alt }, UPLOAD_PATIENCE);
    note.textContent = markdown ? "" : (error ?? "The picture wasn't uploaded. Check your connection and login.");
    if (!markdown) return;
    flip(false);
    area.selectionStart = area.selectionEnd;
    insert(area, `\n\n${markdown}\n\n`);
  }

  area.addEventListener("input", () => {
    clearTimeout(timer);
    // A long piece costs more to render, so it waits for a longer pause.
    timer = setTimeout(() => (count(), preview()), 300 + area.value.length / 100);
  });
  area.addEventListener("scroll", followScroll);
  area.addEventListener("keydown", (event) => {
    const mark = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && SHORTCUTS[event.key];
    if (!mark) return;
    event.preventDefault();
    mark(area);
  });
  for (const kind of ["paste", "drop"]) {
    area.addEventListener(kind, (event) => {
      const data = event.clipboardData ?? event.dataTransfer;
      // A word processor copies a picture of the text along with it.
      if (!data?.files[0]?.type.startsWith("image/") || data.getData("text/plain")) return;
      event.preventDefault();
      upload(data.files[0]);
    });
  }
  for (const button of box.querySelectorAll("[data-mark]")) {
    button.addEventListener("click", () => (flip(false), MARKS[button.dataset.mark](area)));
  }
  const chooser = find("[type=file]");
  find("[data-choose-picture]").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files[0]) upload(chooser.files[0]);
    chooser.value = "";
  });
  find("[data-flip]").addEventListener("click", () => flip(!box.classList.contains("is-flipped")));
  // Following a link in the preview mustn't take the editor away.
  pane.addEventListener("click", (event) => event.target.closest("a")?.setAttribute("target", "_blank"));
  new ResizeObserver(preview).observe(pane);
  count();
}

document.querySelectorAll("[data-writing-box]").forEach(setUp);
