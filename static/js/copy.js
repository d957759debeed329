// A link marked data-copy leads to plain text. With JavaScript it copies that text instead.
(() => {
  const LONGEST_POST = 20000;

  async function textAt(address) {
    const reply = await fetch(address);
    if (!reply.ok) throw new Error(reply.statusText);
    return reply.text();
  }

  // Safari lets a page write only during the click, so the clipboard is handed a promise at once.
  async function copyWhenItComes(coming) {
    const blob = coming.then((text) => new Blob([text], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  }

  async function copy(text, button) {
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    // Pages served over plain HTTP, as on a home network, have only the older way.
    const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    box.className = "visually-hidden";
    button.after(box);
    box.select();
    box.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    box.remove();
    button.focus();
    if (!copied) throw new Error("The browser refused to copy.");
  }

  function lengthWarning(text) {
    const length = [...text].length;
    if (length <= LONGEST_POST) return "";
    const [has, most] = [length, LONGEST_POST].map((count) => count.toLocaleString("en-GB"));
    return `That is ${has} characters. Many forums stop at ${most} or fewer, so it may need more than one post.`;
  }

  function noteAfter(group) {
    if (!group.nextElementSibling?.matches("[data-copy-note]")) {
      const note = Object.assign(document.createElement("p"), { className: "small mb-0", role: "status" });
      note.dataset.copyNote = "";
      group.after(note);
    }
    return group.nextElementSibling;
  }

  for (const link of document.querySelectorAll("a[data-copy]")) {
    const button = document.createElement("button");
    const label = `Copy ${link.textContent}`;
    const note = noteAfter(link.parentElement);
    // Text that came too late for one click, and is ready for the next.
    let waiting = null;
    Object.assign(button, { type: "button", className: link.className, textContent: label });
    button.ariaLive = "polite";
    link.replaceWith(button);

    function say(words) {
      note.textContent = words;
      note.classList.toggle("mt-2", words !== "");
    }

    button.addEventListener("click", async () => {
      const isSecondTry = waiting !== null;
      let text = waiting;
      waiting = null;
      try {
        if (isSecondTry) {
          await copy(text, button);
        } else {
          const coming = textAt(link.href);
          const early = copyWhenItComes(coming).then(() => true, () => false);
          text = await coming;
          if (!(await early)) await copy(text, button);
        }
      } catch {
        if (text === null || isSecondTry) return location.assign(link.href);
        waiting = text;
        return say("It is ready. Press the button again to copy it.");
      }
      say(lengthWarning(text));
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 2000);
    });
  }
})();
