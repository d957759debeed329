// The masthead's menus are <details>. This shuts one on Escape, or when the reader moves elsewhere.
(() => {
  const openMenu = () => document.querySelector(".masthead details[open]");
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, (event) => {
      const menu = openMenu();
      if (menu && !menu.contains(event.target)) menu.open = false;
    });
  }
  document.addEventListener("keydown", (event) => {
    const menu = openMenu();
    if (!menu || event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
})();
