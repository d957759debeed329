// Saves an entry to a written match as it is typed.
(() => {
  const form = document.querySelector("form[data-saves-entry]");
  if (!form) return;
  const status = form.querySelector("[data-entry-status]");
  const { text, seen } = form.elements;
  let saved = form.hasAttribute("data-unsaved") ? null : text.value;
  let timer, saving, isSent;

  async function send() {
    const sending = text.value;
    try {
      const reply = await fetch(location.pathname, {
        method: "POST",
        body: new FormData(form),
        headers: { "X-Requested-With": "fetch" },
      });
      if (reply.status === 401) return (status.textContent = await reply.text());
      const { revision, history, problem } = await reply.json();
      if (problem) return (status.textContent = `Not saved. ${problem}`);
      [seen.value, saved, status.textContent] = [revision, sending, "Saved."];
      Object.assign(form.querySelector("[data-entry-history]"), { href: history, hidden: false });
    } catch {
      status.textContent = "Not saved yet. Keep this page open: it will try again.";
      soon(10000);
    }
  }

  function soon(delay) {
    timer ??= setTimeout(async () => {
      await saving;
      timer = null;
      if (!isSent && text.value !== saved && text.value.trim()) saving = send();
    }, delay);
  }

  text.addEventListener("input", () => {
    status.textContent = "";
    soon(2000);
  });
  form.addEventListener("submit", async (event) => {
    // A save on its way would make this one look as if it came from another window.
    event.preventDefault();
    isSent = true;
    await saving;
    form.submit();
  });
  addEventListener("pageshow", () => (isSent = false));
  addEventListener("beforeunload", (event) => {
    if (!isSent && text.value !== saved) event.preventDefault();
  });
})();
