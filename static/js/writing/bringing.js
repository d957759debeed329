// Bringing pastes, pictures and Word files into a writing box.
import { fileIn, htmlIn, plainIn } from "./clipboard.js";
import { post } from "./post.js";
import { holdPlace } from "./typing.js";

const UPLOAD_PATIENCE = 180_000;
const PASTE_PATIENCE = 20_000;

function causeOf({ error, status }) {
  return error ?? { 401: "Your login has expired.", 413: "It is too big." }[status] ?? "The site can't be reached.";
}

/** `say` shows some notes, and `showTyping` turns from the preview to the textarea. */
export function takeInto(box, area, say, showTyping) {
  const { convertUrl, uploadUrl, limit } = box.dataset;
  const waiting = [];
  let queue = Promise.resolve();

  /** Each goes in whole, in its turn, so one Undo takes it out. */
  function bring(doing, fetchIt) {
    const fill = holdPlace(area);
    waiting.push(fill);
    say([doing]);
    const fetched = fetchIt();
    queue = queue.then(async () => {
      const { text, notes } = await fetched;
      if (!waiting.includes(fill)) return;
      waiting.shift();
      showTyping();
      fill(text);
      say(notes);
      if (notes.length) box.querySelector("[data-box-note]").scrollIntoView({ block: "nearest" });
    });
  }

  function paste(html, plain) {
    bring("Pasting…", async () => {
      const reply = await post(convertUrl, { html: new Blob([html]) }, html.includes("data:") ? UPLOAD_PATIENCE : PASTE_PATIENCE);
      const asPlain = (cause) => ({ text: plain, notes: [`${plain ? "Pasted as plain text, without formatting or pictures" : "Nothing was pasted"}. ${cause}`] });
      if (reply.text === undefined) return asPlain(causeOf(reply));
      if (reply.is_plain) return { ...reply, text: plain || reply.text };
      if (plain && [...reply.text].length > limit) return asPlain(`With them, it is over ${Number(limit).toLocaleString("en-GB")} characters.`);
      // A few words, pasted into a sentence, keep the spaces round them.
      return reply.text.includes("\n") ? reply : { ...reply, text: plain.match(/^ ?/)[0] + reply.text + (plain.endsWith(" ") ? " " : "") };
    });
  }

  function addPicture(picture) {
    const alt = prompt("What does the picture show? This is for readers who can't see it.");
    if (alt === null) return;
    area.selectionStart = area.selectionEnd;
    bring("Uploading the picture…", async () => {
      const reply = await post(uploadUrl, { picture, alt }, UPLOAD_PATIENCE);
      return reply.markdown ? { text: `\n\n${reply.markdown}\n\n`, notes: [] } : { notes: [`The picture wasn't uploaded. ${causeOf(reply)}`] };
    });
  }

  function addDocument(document) {
    area.selectionStart = area.selectionEnd;
    bring(`Reading ${document.name}…`, async () => {
      const reply = await post(convertUrl, { document }, UPLOAD_PATIENCE);
      return reply.text ? { ...reply, text: `\n\n${reply.text.trim()}\n\n` } : { notes: [`${document.name} wasn't added. ${causeOf(reply)}`] };
    });
  }

  function takeFile(event, file) {
    event.preventDefault();
    (file.type.startsWith("image/") || /\.(hei[cf]|avif)$/i.test(file.name) ? addPicture : addDocument)(file);
  }

  area.addEventListener("paste", (event) => {
    const data = event.clipboardData;
    if (fileIn(data)) return takeFile(event, fileIn(data));
    // With Ctrl+Shift+V, the browser offers no HTML.
    if (!data.getData("text/html")) return;
    event.preventDefault();
    paste(htmlIn(data), plainIn(data));
  });
  let dropped;
  area.addEventListener("drop", (event) => {
    const data = event.dataTransfer;
    dropped = data.getData("text/html") && [htmlIn(data), plainIn(data)];
    if (fileIn(data)) takeFile(event, fileIn(data));
  });
  // Only the browser knows where a drop lands. It leaves the plain text there, selected, to be pasted over.
  area.addEventListener("input", (event) => {
    if (event.inputType !== "insertFromDrop" || !dropped) return;
    const kinds = dropped;
    dropped = undefined;
    setTimeout(() => paste(...kinds));
  });
  area.addEventListener("keydown", (event) => {
    if (!waiting.length || !(event.ctrlKey || event.metaKey) || event.key !== "z") return;
    event.preventDefault();
    waiting.pop()("");
    say([]);
  });
  // The form waits, or it would be sent without what is on its way.
  area.form.addEventListener(
    "submit",
    (event) => {
      if (!waiting.length) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      queue.then(() => setTimeout(() => area.form.requestSubmit(event.submitter)));
    },
    { capture: true },
  );
  addEventListener("beforeunload", (event) => waiting.length && event.preventDefault());

  for (const [kind, add] of Object.entries({ picture: addPicture, document: addDocument })) {
    const chooser = box.querySelector(`[data-chooser=${kind}]`);
    box.addEventListener("click", (event) => event.target.dataset.choose === kind && chooser.click());
    chooser.addEventListener("change", () => {
      if (chooser.files[0]) add(chooser.files[0]);
      chooser.value = "";
    });
  }
}
