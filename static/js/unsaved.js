// Asks before leaving a page with writing on it that hasn't been sent.
(() => {
  // These save as they go, and know better whether anything is waiting.
  const LOOKED_AFTER = "[data-application], [data-editor], [data-saves-entry]";
  const TEXT = "textarea[name], input[type=text][name]";
  let sending;

  const holdsWriting = (form) =>
    form.method === "post" && !form.matches(LOOKED_AFTER) && form.querySelector("textarea, [name=shown], .running-order .place");
  const isUnsaved = (form) =>
    form.querySelector("[data-unsaved]") || [...form.querySelectorAll(TEXT)].some((box) => box.value !== box.defaultValue);

  addEventListener("submit", (event) => (sending = event.defaultPrevented ? null : event.target));
  addEventListener("input", () => (sending = null));
  addEventListener("pageshow", () => (sending = null));
  addEventListener("beforeunload", (event) => {
    if ([...document.forms].some((form) => form !== sending && holdsWriting(form) && isUnsaved(form))) event.preventDefault();
  });
})();
