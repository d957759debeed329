// Sends a held form on after a login, but not again when the reader comes Back to it.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  document.querySelector("[data-send-now]")?.click();
}
