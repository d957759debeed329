// The preview follows the sliders, by the same sum as `Crop.square`.
const form = document.querySelector(".cropping");
const preview = form.querySelector("svg");
const [width, height] = ["width", "height"].map((name) => Number(preview.firstElementChild.getAttribute(name)));

form.addEventListener("input", () => {
  const { zoom, across, down } = form.elements;
  const side = (Math.min(width, height) * 100) / zoom.value;
  const corner = [((width - side) * across.value) / 100, ((height - side) * down.value) / 100];
  preview.setAttribute("viewBox", [...corner, side, side].join(" "));
});
