// Loaded before the page is drawn, so that a chosen theme never flashes the other one.
(() => {
  const root = document.documentElement;
  root.classList.add("js");
  document.addEventListener("DOMContentLoaded", () => root.classList.add("scripts-ready"));

  // Some browsers refuse storage; the theme then lasts for one page.
  const tryStorage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  const chosen = tryStorage((storage) => storage.getItem("theme"));
  if (chosen) root.dataset.theme = chosen;

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    tryStorage((storage) => storage.setItem("theme", root.dataset.theme));
  });
})();
