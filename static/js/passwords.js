// A new password is typed only once, so its owner needs a way to check it.
for (const box of document.querySelectorAll("input[autocomplete=new-password]")) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "btn btn-outline-secondary";
  const show = (shown) => {
    box.type = shown ? "text" : "password";
    button.textContent = shown ? "Hide" : "Show";
  };
  show(false);
  box.spellcheck = false;
  box.autocapitalize = "none";
  button.addEventListener("click", () => show(box.type === "password"));
  // Browsers offer to remember a password only if it is sent from a password box.
  box.form.addEventListener("submit", () => show(false));
  const row = document.createElement("div");
  row.className = "password-row";
  box.replaceWith(row);
  row.append(box, button);
}
