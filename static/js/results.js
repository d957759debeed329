// A show's results: one switch for them all, and each opens once its story has been read.
(() => {
  const all = document.getElementById("all-results");
  if (!all) return;
  const results = [...document.querySelectorAll("details.result")];
  all.addEventListener("change", () => {
    for (const result of results) result.open = all.checked;
  });

  // Only the reader's own scrolling counts: a jump from the contents mustn't spoil what it lands by.
  let scrolledAt = -Infinity;
  const scrolling = () => (scrolledAt = performance.now());
  addEventListener("wheel", scrolling, { passive: true });
  addEventListener("touchmove", scrolling, { passive: true });
  addEventListener("click", () => (scrolledAt = -Infinity));

  const topThird = new IntersectionObserver(
    (sightings) => {
      for (const { target, isIntersecting, boundingClientRect } of sightings) {
        const cameFromBelow = boundingClientRect.top > innerHeight / 8;
        if (isIntersecting && cameFromBelow && performance.now() - scrolledAt < 1000) {
          target.open = true;
          topThird.unobserve(target);
        }
      }
    },
    { rootMargin: "0px 0px -66% 0px" },
  );
  for (const result of results) if ("afterStory" in result.dataset) topThird.observe(result);
})();
