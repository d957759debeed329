// The application form: saving the draft as it is written.

import "./attributes.js";
import "./list.js";
import { element, post } from "./page.js";

const PAUSE = 1200;
const RETRY = 10_000;
const NOT_AUTOSAVED = ["paste", "unused", "remove_portrait", "has_read"];
const form = document.querySelector("[data-application]");
const status = form.querySelector("[data-saving]");
const trouble = form.querySelector("[data-trouble]");
const portrait = form.elements.portrait;
let unsaved = false;
let leaving = false;
let saving = null;
let timer;

function showProblems(field, problems = []) {
  const box = field.closest("[id^=div_]");
  for (const old of box.querySelectorAll(".invalid-feedback")) old.remove();
  field.classList.toggle("is-invalid", problems.length > 0);
  field.ariaInvalid = problems.length ? "true" : null;
  if (!problems.length) return;
  const words = element("strong", {}, problems.join(" "));
  box.append(element("div", { className: "invalid-feedback d-block", role: "alert" }, words));
}

function showPortrait(address) {
  const box = form.querySelector("[data-portrait]");
  const picture = element("img", { src: address, alt: "The portrait", width: 96, height: 96 });
  box.querySelector("[data-picture]").replaceChildren(picture);
  box.hidden = false;
  form.elements.remove_portrait.checked = false;
}

async function send() {
  const body = new FormData(form);
  const [file] = portrait.files;
  body.set("do", "autosave");
  for (const name of ["earlier", ...NOT_AUTOSAVED]) body.delete(name);
  const reply = await post(form, form.action, body);
  if (reply.refused) throw new Error(reply.refused);
  form.elements.shown.value = reply.shown;
  history.replaceState(null, "", reply.address);
  if (body.get("name") === form.elements.name.value) showProblems(form.elements.name, reply.problems.name);
  for (const [name, problems] of Object.entries(reply.unsaved)) {
    if (form.elements[name]) showProblems(form.elements[name], problems);
  }
  if (file && file === portrait.files[0]) {
    portrait.value = "";
    if (!reply.unsaved.portrait) showPortrait(reply.portrait);
  }
  return Object.keys(reply.unsaved).length ? "Partly saved" : "Draft saved";
}

async function save() {
  if (saving || leaving || !unsaved || form.elements.keep) return;
  unsaved = false;
  let pause = PAUSE;
  try {
    saving = send();
    const outcome = await saving;
    if (!unsaved) status.textContent = outcome;
    trouble.textContent = "";
  } catch (error) {
    unsaved = true;
    pause = RETRY;
    status.textContent = "Not saved";
    if (trouble.textContent !== error.message) trouble.textContent = error.message;
  }
  saving = null;
  if (unsaved) saveAfter(pause);
}

function saveAfter(pause) {
  clearTimeout(timer);
  timer = setTimeout(save, pause);
}

form.addEventListener("input", ({ target }) => {
  if (!target.name || NOT_AUTOSAVED.includes(target.name)) return;
  showProblems(target);
  unsaved = true;
  if (form.elements.keep) return; // The page is asking which to keep, and saving would answer it.
  status.textContent = "Saving…";
  saveAfter(target === portrait ? 0 : PAUSE);
});

// On a phone, Enter means "next" and not "leave the page".
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input:not([type=file])")) event.preventDefault();
});

form.addEventListener("submit", (event) => {
  leaving = true;
  if (!saving) return;
  // An older copy that is still on its way must not land on top of this one.
  event.preventDefault();
  const resubmit = () => setTimeout(() => form.requestSubmit(event.submitter));
  saving.then(resubmit, resubmit);
});

document.addEventListener("visibilitychange", save);
addEventListener("pageshow", () => (leaving = false));
addEventListener("beforeunload", (event) => {
  if ((unsaved || saving || ["Not saved", "Partly saved"].includes(status.textContent)) && !leaving) event.preventDefault();
});
