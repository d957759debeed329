// The builder of conditional orders: each row offers only the signs and values that suit its subject.

const choices = JSON.parse(document.getElementById("order-choices").textContent);
const rows = [...document.querySelectorAll("[data-condition]")];

// Options are taken out rather than hidden, which Safari would ignore.
function offer(menu, options) {
  const chosen = menu.value;
  menu.replaceChildren(...options);
  menu.value = options.some((option) => option.value === chosen) ? chosen : options[0].value;
}

for (const row of rows) {
  const [subject, sign, value] = row.querySelectorAll("select");
  const [signs, values] = [[...sign.options], [...value.options]];
  const narrow = () => {
    const words = choices[subject.value];
    const suits = (text) => subject.value && (words ? words.includes(text) : /^\d+$/.test(text));
    offer(sign, signs.filter((option) => !words || ["=", "!="].includes(option.value)));
    offer(value, values.filter((option) => !option.value || suits(option.value)));
    // A row appears once the one above it is in use.
    rows.forEach((each, place) => {
      const isUsed = (one) => one.querySelector("select").value;
      each.hidden = place > 0 && !isUsed(each) && !isUsed(rows[place - 1]);
    });
  };
  subject.addEventListener("change", narrow);
  narrow();
}
