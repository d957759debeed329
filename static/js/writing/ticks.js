// A search box over each long list of names to tick.
const LONG = 12;
const plain = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

for (const group of document.querySelectorAll(".ticks fieldset")) {
  const ticks = [...group.querySelectorAll("[type=checkbox]")];
  if (ticks.length <= LONG) continue;
  const search = Object.assign(document.createElement("input"), {
    type: "search",
    className: "form-control mb-2",
    placeholder: "Find a name",
    ariaLabel: `${group.querySelector("legend").textContent.trim()}: find a name`,
  });
  group.querySelector("legend").after(search);
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  search.addEventListener("input", () => {
    for (const tick of ticks) {
      const row = tick.closest(".form-check");
      row.hidden = !tick.checked && !plain(row.textContent).includes(plain(search.value.trim()));
    }
  });
}
