// Keeps each level's chance to land in step with the attributes being tried.

const builds = JSON.parse(document.getElementById("builds").textContent);
const boxes = ["strength", "speed", "agility"].map((name) => document.getElementById(`id_${name}`));

function showChances() {
  const figures = builds[boxes.map((box) => box.value).join()];
  for (const chance of document.querySelectorAll("[data-chance]")) {
    chance.textContent = figures?.[chance.dataset.chance] ?? "–";
  }
}

for (const box of boxes) box.addEventListener("input", showChances);
addEventListener("pageshow", showChances);
