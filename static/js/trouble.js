// htmx ignores a failed request, which would leave a button looking dead.
(() => {
  let shown;
  function say(words) {
    if (shown?.textContent === words) return;
    shown?.remove();
    shown = Object.assign(document.createElement("div"), { className: "alert alert-danger trouble", role: "alert" });
    document.querySelector("main").append(shown);
    shown.textContent = words;
  }
  document.addEventListener("htmx:responseError", ({ detail: { xhr } }) =>
    say(xhr.status === 401 ? xhr.responseText : "That didn't go through. Copy anything you have typed, and reload the page."),
  );
  document.addEventListener("htmx:sendError", () => say("The site can't be reached just now."));
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) return;
    shown?.remove();
    shown = null;
  });
  // Logging in again, in another tab, changes the token.
  document.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
    if (token && parameters.csrfmiddlewaretoken) parameters.csrfmiddlewaretoken = token;
  });
})();
