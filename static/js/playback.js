// Plays a transcript back a line at a time. Without this, the page shows all of it.
(() => {
  const replay = document.querySelector("[data-playback]");
  if (!replay) return;

  const MILLISECONDS_A_LINE = 900;
  const lines = [...replay.querySelectorAll(".lines > li")];
  const bars = [...replay.querySelectorAll("[data-bar]")];
  const signs = [...replay.querySelectorAll("[data-from]")];
  const playButton = replay.querySelector("[data-play]");
  let shown = lines.length;
  let timer = null;

  function show(count) {
    shown = Math.max(0, Math.min(lines.length, count));
    replay.classList.toggle("playing-back", shown < lines.length);
    const hp = bars.map((bar) => bar.dataset.before);
    const out = bars.map((bar) => "outBefore" in bar.dataset);
    lines.forEach((line, index) => {
      line.hidden = index >= shown;
      line.classList.toggle("current", index === shown - 1);
      if (!line.hidden && line.dataset.victim) hp[line.dataset.victim] = line.dataset.left;
      if (!line.hidden && line.dataset.eliminated) out[line.dataset.eliminated] = true;
    });
    bars.forEach((bar, index) => {
      bar.classList.toggle("out", out[index]);
      bar.querySelector("progress").value = hp[index];
      bar.querySelector("[data-hp]").textContent = hp[index];
    });
    for (const sign of signs) {
      sign.hidden = shown < Number(sign.dataset.from) || shown >= Number(sign.dataset.until ?? Infinity);
    }
    const current = lines[shown - 1];
    replay.querySelector("[data-caption]").textContent = current?.querySelector(".call").textContent ?? "";
    if (shown === lines.length) pause();
    return current;
  }

  function step(by) {
    const from = by > 0 && shown === lines.length ? 0 : shown;
    show(from + by)?.scrollIntoView({ block: "nearest" });
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    playButton.textContent = "Play";
  }

  playButton.addEventListener("click", () => {
    if (timer) return pause();
    timer = setInterval(() => step(1), MILLISECONDS_A_LINE);
    playButton.textContent = "Pause";
    step(1);
  });
  for (const button of replay.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => {
      pause();
      step(Number(button.dataset.step));
    });
  }
  replay.querySelector("[data-all]").addEventListener("click", () => show(lines.length));
})();
