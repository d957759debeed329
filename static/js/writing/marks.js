// What the toolbar's buttons do to a textarea. Pressed again, each takes its mark off.
import { insert } from "./typing.js";

const BLOCK_TAG = String.raw`\[/?(?:\*|center|list|quote|spoiler|table|t[rdh]|hr)(?:=[^\]]*)?\]`;
const MARGIN = new RegExp(String.raw`^(?:\s|> |#{1,6} |[-+] |\d+[.)] |[-*_]{3,}$|${BLOCK_TAG})*`, "i");
const TAIL = new RegExp(String.raw`(?:\s|${BLOCK_TAG})*$`, "i");
const OPENING = /(?:(?<!\\)\*|\[(?:[bius]|colou?r=[^\]]*)\])*$/i;
const CLOSING = /^(?:\*|\[\/(?:[bius]|colou?r)\])*/i;
const WRAPPED = /^(\*+)([^*]+)\1$|^(\[([bius]|colou?r)(?:=[^\]]*)?\])((?:(?!\[\/\4\]).)+)\[\/\4\]$/i;
const LETTER = /[\p{L}\p{N}]/u;

/** The selected words on each line, since Markdown's marks can't cross a paragraph or a list's item. */
function stretches({ value, selectionStart, selectionEnd }) {
  const found = [];
  let lineStart = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  for (const line of value.slice(lineStart).split("\n")) {
    if (lineStart >= selectionEnd) break;
    const from = Math.max(selectionStart, lineStart + line.match(MARGIN)[0].length);
    const chosen = value.slice(from, Math.max(from, Math.min(selectionEnd, lineStart + line.search(TAIL))));
    let [start, words] = [from + chosen.search(/\S|$/), chosen.trim()];
    for (let inner; (inner = words.match(WRAPPED)); words = inner[2] ?? inner[5]) start += (inner[1] ?? inner[3]).length;
    if (words) found.push(stretch(value, start, start + words.length));
    lineStart += line.length + 1;
  }
  return found;
}

/** Some words, with the marks that stand right against them. */
function stretch(value, start, end) {
  const opening = value.slice(Math.max(0, start - 100), start).match(OPENING)[0];
  const closing = value.slice(end, end + 100).match(CLOSING)[0];
  return { start: start - opening.length, end: end + closing.length, opening, words: value.slice(start, end), closing };
}

function rewrite(area, parts) {
  const [first] = parts;
  const text = parts.map((part, n) => area.value.slice(parts[n - 1]?.end ?? part.start, part.start) + part.opening + part.words + part.closing).join("");
  area.setSelectionRange(first.start, parts.at(-1).end);
  insert(area, text);
  const [before, after] = parts.length > 1 ? [0, 0] : [first.opening.length, first.closing.length];
  area.setSelectionRange(first.start + before, first.start + text.length - after);
}

/** The words that a button last made up, for want of a selection. */
let madeUp;

function chosenOr(area, placeholder) {
  const parts = stretches(area);
  if (parts.length) return parts;
  madeUp = placeholder;
  return [{ start: area.selectionEnd, end: area.selectionEnd, opening: "", words: placeholder, closing: "" }];
}

function takeOff(area, parts) {
  const [{ opening, words }] = parts;
  rewrite(area, parts.length === 1 && !opening && words === madeUp ? [{ ...parts[0], words: "" }] : parts);
  madeUp = undefined;
}

function withoutTag(part, name) {
  const [opener, closer] = [new RegExp(String.raw`\[${name}(=[^\]]*)?\]`, "i"), new RegExp(String.raw`\[/${name}\]`, "i")];
  if (opener.test(part.opening) && closer.test(part.closing)) return { ...part, opening: part.opening.replace(opener, ""), closing: part.closing.replace(closer, "") };
}

function withoutStars(part, stars) {
  const count = Math.min(...[part.opening, part.closing].map((marks) => marks.split("*").length - 1));
  const isMarked = !/(?<!\\)\*/.test(part.words) && (stars === "*" ? count % 2 : count > 1);
  if (isMarked) return { ...part, opening: part.opening.replace(stars, ""), closing: part.closing.replace(stars, "") };
}

const within = (part, opener, closer) => ({ ...part, opening: part.opening + opener, closing: closer + part.closing });

function emphasise(area, stars, tag, placeholder) {
  const parts = chosenOr(area, placeholder);
  const bare = parts.map((part) => withoutTag(part, tag) ?? withoutStars(part, stars));
  if (bare.every(Boolean)) return takeOff(area, bare);
  // Asterisks are only text inside a word, and pair up wrongly among others.
  const suitsStars = ({ start, end, opening, words, closing }) =>
    opening === closing && !/[*[\\]/.test(words) && !LETTER.test(area.value.charAt(start - 1) + area.value.charAt(end));
  rewrite(area, parts.map((part, n) => (bare[n] ? part : suitsStars(part) ? within(part, stars, stars) : within(part, `[${tag}]`, `[/${tag}]`))));
}

/** A blank name takes the colour off. */
export function colour(area, name) {
  const parts = name ? chosenOr(area, "words") : stretches(area);
  if (!parts.length) return area.focus();
  const bare = parts.map((part) => withoutTag(part, "colou?r") ?? part);
  const opener = `[color=${name}]`;
  if (!name || parts.every((part, n) => part !== bare[n] && part.opening.includes(opener))) return takeOff(area, bare);
  rewrite(area, bare.map((part) => within(part, opener, "[/color]")));
}

function prefix(area, mark) {
  const { value, selectionStart, selectionEnd } = area;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const lines = value.slice(start, end).split("\n");
  const isLeft = (line) => lines.length > 1 && mark !== "> " && !line.trim();
  const isMarked = lines.every((line) => isLeft(line) || line.startsWith(mark));
  const text = lines.map((line) => (isLeft(line) ? line : isMarked ? line.slice(mark.length) : mark + line)).join("\n");
  area.setSelectionRange(start, end);
  insert(area, text);
  if (lines.length > 1) area.setSelectionRange(start, start + text.length);
}

function link(area) {
  const parts = chosenOr(area, "words");
  const { start } = parts[0];
  const words = area.value.slice(start, parts.at(-1).end) || parts[0].words;
  const text = parts.length > 1 ? `[url=https://]${words}[/url]` : `[${words}](https://)`;
  const address = start + (parts.length > 1 ? text.indexOf("https://") : text.lastIndexOf("https://"));
  area.setSelectionRange(start, parts.at(-1).end);
  insert(area, text);
  area.setSelectionRange(address, address + "https://".length);
}

export const MARKS = {
  bold: (area) => emphasise(area, "**", "b", "bold"),
  italic: (area) => emphasise(area, "*", "i", "italic"),
  heading: (area) => prefix(area, "## "),
  quote: (area) => prefix(area, "> "),
  list: (area) => prefix(area, "- "),
  link,
};
