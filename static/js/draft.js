// The board is replaced whole, so a screen reader is told of a change through a region that stays.
document.addEventListener("htmx:afterSettle", () => {
  const region = document.getElementById("draft-news");
  const news = document.querySelector("#board [data-news]");
  if (region && news) region.textContent = news.textContent;
});
