// Saving as you type, and saying plainly whether it has.
import { currentToken, post } from "./post.js";
import { unsentFor } from "./unsent.js";

const PAUSE = 1_200;
const LONGEST_WAIT = 10_000;
const RETRY = 5_000;

const form = document.querySelector("[data-editor]");
const find = (selector) => form.querySelector(selector);
const { title, text, version, shown, csrfmiddlewaretoken: token } = form.elements;
const unsent = unsentFor(form.dataset.unsentKey);
const bbcode = new RegExp(form.dataset.bbcode, "i");

const typed = () => ({ title: title.value, text: text.value, version: version.value, shown: shown.value });
const isSame = (a, b) => a.text.trim() === b?.text.trim() && a.title.trim() === b.title.trim();

let saved = "unsaved" in form.dataset ? undefined : typed();
let trouble, isBehind, sending, isKept, isLeaving, pause, longest;
// A save with no reply may have arrived. Sending it again learns its version, rather than clashing with it.
let unanswered;
const isDirty = () => Boolean(unanswered) || !isSame(typed(), saved);

function say(state, words) {
  find(".save-state").dataset.state = state;
  if (find("[data-status]").textContent !== words) find("[data-status]").textContent = words;
  find("[data-log-in]").hidden = trouble !== "login";
  find("[data-compare]").hidden = trouble !== "clash";
  find("[data-save]").hidden = find("[data-hand-in]").hidden = trouble === "clash";
}

function fail(kind, words) {
  trouble = kind;
  const kept = isKept ? "Your writing is kept in this browser." : "Keep this tab open.";
  say("failed", kind === "clash" ? words : `Not saved. ${words} ${kept}`);
  if (kind === "login" || kind === "network") pause = setTimeout(save, RETRY);
}

async function send() {
  while (isDirty()) {
    const draft = unanswered ?? typed();
    const reply = await post(form.dataset.autosaveUrl, draft);
    const { status } = reply;
    unanswered = status === 0 || status >= 500 ? draft : undefined;
    if (reply.clash) return fail("clash", "Not saved: a co-writer or another tab saved first. Nothing is lost.");
    if (status === 401) return fail("login", "Your login has expired.");
    if (status === 403 || status === 404) return fail("refused", "You can no longer edit this piece, so copy your text.");
    if (reply.problem || status === 413) return fail("refused", reply.problem ?? "It is too long.");
    if (reply.version === undefined) return fail("network", "The site can't be reached.");
    [version.value, shown.value, isBehind] = [reply.version, reply.shown, reply.behind];
    saved = draft;
    trouble = undefined;
    if (isDirty()) isKept = unsent.keep(typed());
    // What was typed meanwhile has a timer of its own, unless a button is waiting.
    if (isDirty() && longest) return;
  }
  trouble = undefined;
  unsent.forget();
  say("saved", isBehind ? "Saved. A co-writer or another tab has saved too: press Save to see that." : "Saved");
}

async function save() {
  while (sending) await sending;
  clearTimeout(pause);
  longest = clearTimeout(longest);
  if (trouble === "clash") return;
  sending = send();
  await sending;
  sending = undefined;
}

function changed() {
  isKept = unsent.keep(typed());
  find("[data-convert]").hidden = !bbcode.test(text.value);
  if (!trouble) say("waiting", "Saving…");
  clearTimeout(pause);
  pause = setTimeout(save, PAUSE);
  longest ??= setTimeout(save, LONGEST_WAIT);
}

function offerLeftOver() {
  const [offered] = unsent.leftOver().filter((draft) => !isSame(draft, saved) || unsent.forget(draft.key));
  find("[data-offer]").hidden = !offered;
  if (!offered) return;
  find("[data-offer-text]").textContent = offered.text;
  find("[data-offer-drop]").onclick = () => (unsent.forget(offered.key), offerLeftOver());
  find("[data-offer-take]").onclick = async () => {
    await save();
    // Whatever is on the page and unsaved takes the offer's place.
    if (isDirty() && !isSame(typed(), offered)) unsentFor(form.dataset.unsentKey).keep(typed());
    // With its own record of what it started from, it can't overwrite anything saved since.
    [title.value, text.value, version.value, shown.value] = [offered.title, offered.text, offered.version, offered.shown ?? ""];
    unanswered = undefined;
    text.dispatchEvent(new Event("input", { bubbles: true }));
    unsent.forget(offered.key);
    offerLeftOver();
  };
}

form.addEventListener("input", changed);
form.addEventListener("submit", async (event) => {
  if (isLeaving) return;
  event.preventDefault();
  await save();
  if (trouble === "network" || isLeaving) return;
  if (trouble === "clash") {
    // Once the site has set this text aside too, the browser's copy isn't needed.
    if ((await post(form.dataset.autosaveUrl, typed())).clash) unsent.forget();
  }
  token.value = currentToken();
  isLeaving = true;
  setTimeout(() => {
    form.requestSubmit(event.submitter);
    setTimeout(() => (isLeaving = false), RETRY);
  });
});
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
  event.preventDefault();
  save();
});
document.addEventListener("visibilitychange", () => isLeaving || save());
addEventListener("online", save);
addEventListener("beforeunload", (event) => isDirty() && !isLeaving && event.preventDefault());

offerLeftOver();
