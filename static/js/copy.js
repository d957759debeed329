// A link marked data-copy leads to plain text. With JavaScript it copies that text instead:
// from the box that it names, if it names one.
(() => {
  // The limit on a post, for each link whose text is past it.
  const tooLongFor = new Map();

  async function textOf(link) {
    if (link.dataset.copy) return document.getElementById(link.dataset.copy).value;
    const reply = await fetch(link.href);
    if (!reply.ok) throw new Error(reply.statusText);
    tooLongFor.set(link, Number(reply.headers.get("Longest-Post")));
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

  function lengthWarning(link) {
    const limit = tooLongFor.get(link);
    if (!limit) return [];
    const posts = new URL(link.href);
    posts.searchParams.set("posts", "");
    return [
      `That won't fit in one post of ${limit.toLocaleString("en-GB")} characters. `,
      Object.assign(document.createElement("a"), { href: posts, textContent: "Copy it as posts that fit" }),
    ];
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

    function say(...words) {
      note.replaceChildren(...words);
      note.classList.toggle("mt-2", words.length > 0);
    }

    button.addEventListener("click", async () => {
      const isSecondTry = waiting !== null;
      let text = waiting;
      waiting = null;
      try {
        if (isSecondTry) {
          await copy(text, button);
        } else {
          const coming = textOf(link);
          const early = copyWhenItComes(coming).then(() => true, () => false);
          text = await coming;
          if (!(await early)) await copy(text, button);
        }
      } catch {
        if (text === null || isSecondTry) return location.assign(link.href);
        waiting = text;
        return say("It is ready. Press the button again to copy it.");
      }
      say(...lengthWarning(link));
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 2000);
    });
  }
})();
