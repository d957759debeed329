// Picking a wrestler puts the paste box away. What was pasted is kept, in case they change back.
for (const pick of document.querySelectorAll("[data-replaces]")) {
  const box = document.getElementById(pick.dataset.replaces);
  const update = () => {
    box.disabled = box.parentElement.hidden = pick.value !== "";
  };
  pick.addEventListener("change", update);
  if (box.value.trim() === "") update();
}
