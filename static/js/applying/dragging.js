// Dragging a list's rows by their grips, with a mouse, a pen or a finger.

const EDGE = 90; // how near the window's edge a row is held to scroll the page, in pixels
const SLACK = 6; // a tap wobbles

export function enableDragging(list, onDrop) {
  list.addEventListener("pointerdown", (start) => {
    const grip = start.target.closest(".grip");
    if (!grip || start.button !== 0 || list.querySelector(".held")) return;
    const rows = [...list.children];
    const row = grip.parentElement;
    const from = rows.indexOf(row);
    const middles = rows.map((each) => {
      const box = each.getBoundingClientRect();
      return scrollY + box.top + box.height / 2;
    });
    const startY = scrollY + start.clientY;
    const listening = new AbortController();
    let pointerY = start.clientY;
    let moved = false;
    let to = from;

    function follow() {
      const wanted = middles[from] + scrollY + pointerY - startY;
      const y = Math.min(Math.max(wanted, middles[0]), middles.at(-1));
      const distances = middles.map((middle) => Math.abs(middle - y));
      to = distances.indexOf(Math.min(...distances));
      row.style.translate = `0 ${y - middles[from]}px`;
      rows.forEach((each, place) => {
        each.classList.toggle("gap-above", place === to && to < from);
        each.classList.toggle("gap-below", place === to && to > from);
      });
    }

    function scrollNearEdges() {
      if (listening.signal.aborted) return;
      const up = pointerY < EDGE && to > 0;
      const down = pointerY > innerHeight - EDGE && to < rows.length - 1;
      if (moved && (up || down)) {
        scrollBy({ top: up ? -8 : 8, behavior: "instant" });
        follow();
      }
      requestAnimationFrame(scrollNearEdges);
    }

    function letGo(dropped) {
      listening.abort();
      row.style.translate = "";
      rows.forEach((each) => each.classList.remove("held", "gap-above", "gap-below"));
      if (dropped && to !== from) onDrop(from, to);
    }

    const on = (type, listener) => grip.addEventListener(type, listener, { signal: listening.signal });
    on("pointermove", (event) => {
      pointerY = event.clientY;
      moved ||= Math.abs(pointerY - start.clientY) > SLACK;
      follow();
    });
    on("pointerup", () => letGo(true));
    on("pointercancel", () => letGo(false));
    on("keydown", (event) => event.key === "Escape" && letGo(false));
    grip.setPointerCapture(start.pointerId);
    row.classList.add("held");
    scrollNearEdges();
  });
}
