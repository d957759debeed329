// A textarea's toolbar, count and live preview.
import { takeInto } from "./bringing.js";
import { MARKS, colour } from "./marks.js";
import { post } from "./post.js";

const SHORTCUTS = { b: MARKS.bold, i: MARKS.italic };
const RETRY_SECONDS = 5;
const ready = new WeakSet();

function show(place, notes) {
  // Writing the same words again would have a screen reader say them again.
  if (place.textContent === notes.join("")) return;
  place.replaceChildren(...notes.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
}

const guessWords = (text) => text.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;

function setUp(box) {
  if (ready.has(box)) return;
  ready.add(box);
  const find = (selector) => box.querySelector(selector);
  const area = find("textarea");
  const pane = find(".previewing");
  const limit = Number(box.dataset.limit);
  const mostWords = Number(box.dataset.mostWords);
  // Only the site can tell words from marks, so each preview brings the count. Without one, it is a guess.
  let words = box.dataset.words ? Number(box.dataset.words) : undefined;
  let isGuess = false;
  let [previewed, isPreviewing] = [area.value ? undefined : "", false];
  let timer, retry;

  function count() {
    const characters = [...area.value].length;
    const shown = find("[data-count]");
    const figure = (number) => number.toLocaleString("en-GB");
    const ofMost = mostWords ? ` of ${figure(mostWords)}` : "";
    const inWords = words === undefined ? "" : `${isGuess ? "about " : ""}${figure(words)}${ofMost} word${(mostWords || words) === 1 ? "" : "s"}`;
    const isOver = characters > limit || (mostWords > 0 && words > mostWords);
    shown.textContent = [inWords, `${figure(characters)} of ${figure(limit)} characters`].filter(Boolean).join(" · ");
    shown.classList.toggle("is-over", isOver);
    // The box's foot is often off the screen, so a limit is also kept beside the button that it bears on.
    area.form.querySelectorAll("[data-words-too]").forEach((place) => Object.assign(place, { textContent: inWords, className: shown.className }));
  }

  async function preview() {
    const text = area.value;
    if (isPreviewing || text === previewed) return;
    isPreviewing = true;
    clearTimeout(retry);
    const { html, notes, words: counted, problem, wait, status } = await post(box.dataset.previewUrl, { text });
    isGuess = counted === undefined;
    words = counted ?? guessWords(area.value);
    count();
    if (html === undefined) {
      // The last preview stays until the site gives another.
      const cause = problem ?? (status === 401 ? "Your login has expired." : "The site can't be reached.");
      show(find("[data-preview-notes]"), [`The preview is paused. ${cause}`]);
      [previewed, isPreviewing] = [undefined, Boolean(wait)];
      if (wait || !problem) retry = setTimeout(() => ((isPreviewing = false), preview()), (wait ?? RETRY_SECONDS) * 1000);
      return;
    }
    isPreviewing = false;
    show(find("[data-preview-notes]"), notes);
    find("[data-offer-upload]").hidden = !notes.some((note) => /\bupload\b/i.test(note));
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

  function showColours(isShown) {
    find("[data-colours]").hidden = !isShown;
    find("[data-show-colours]").setAttribute("aria-expanded", isShown);
    if (isShown) find("[data-colour]").focus();
  }

  area.addEventListener("input", () => {
    clearTimeout(timer);
    // A long piece costs more to render, so it waits for a longer pause.
    timer = setTimeout(() => (count(), preview()), 300 + area.value.length / 100);
  });
  area.addEventListener("focus", () => box.classList.add("is-in-use"));
  area.addEventListener("scroll", followScroll);
  area.addEventListener("keydown", (event) => {
    const mark = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && SHORTCUTS[event.key.toLowerCase()];
    if (!mark) return;
    event.preventDefault();
    mark(area);
  });
  for (const button of box.querySelectorAll("[data-mark]")) {
    button.addEventListener("click", () => (flip(false), MARKS[button.dataset.mark](area)));
  }
  for (const button of box.querySelectorAll("[data-colour]")) {
    button.addEventListener("click", () => (flip(false), showColours(false), colour(area, button.dataset.colour)));
  }
  find("[data-show-colours]").addEventListener("click", () => showColours(find("[data-colours]").hidden));
  find("[data-colours]").addEventListener("keydown", (event) => event.key === "Escape" && (showColours(false), area.focus()));
  find("[data-flip]").addEventListener("click", () => flip(!box.classList.contains("is-flipped")));
  // Following a link in the preview mustn't take the editor away.
  pane.addEventListener("click", (event) => event.target.closest("a")?.setAttribute("target", "_blank"));
  new ResizeObserver(() => pane.offsetParent && preview()).observe(pane);
  addEventListener("online", () => previewed === undefined && preview());
  takeInto(box, area, (notes) => show(find("[data-box-note]"), notes), () => flip(false));
  count();
}

const setUpAll = () => document.querySelectorAll("[data-writing-box]").forEach(setUp);
document.addEventListener("htmx:load", setUpAll);
setUpAll();
