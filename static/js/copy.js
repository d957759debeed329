// A link marked data-copy leads to plain text. With JavaScript it copies that text instead.
(() => {
  async function copy(text) {
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    // Pages served over plain HTTP, as on a home network, have only the older way.
    const box = Object.assign(document.createElement("textarea"), { value: text });
    box.className = "visually-hidden";
    document.body.append(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    if (!copied) throw new Error("The browser refused to copy.");
  }

  for (const link of document.querySelectorAll("a[data-copy]")) {
    const button = document.createElement("button");
    const label = `Copy ${link.textContent}`;
    Object.assign(button, { type: "button", className: link.className, textContent: label });
    button.ariaLive = "polite";
    link.replaceWith(button);
    button.addEventListener("click", async () => {
      try {
        const reply = await fetch(link.href);
        if (!reply.ok) throw new Error(reply.statusText);
        await copy(await reply.text());
        button.textContent = "Copied";
        setTimeout(() => (button.textContent = label), 2000);
      } catch {
        location.href = link.href;
      }
    });
  }
})();
