// Draws the API's operations from its schema.
(() => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  function followTheme() {
    const chosen = root.dataset.theme;
    root.classList.toggle("dark-mode", chosen ? chosen === "dark" : system.matches);
  }
  followTheme();
  system.addEventListener("change", followTheme);
  new MutationObserver(followTheme).observe(root, { attributeFilter: ["data-theme"] });

  const place = document.querySelector("#api");
  const formToken = document.querySelector("[name=csrfmiddlewaretoken]")?.value;
  SwaggerUIBundle({
    domNode: place,
    url: place.dataset.schema,
    deepLinking: false, // It puts a link inside each button, which trips screen readers.
    defaultModelsExpandDepth: -1,
    docExpansion: "none", // Open, the list is so long that the library draws only what is in view.
    tagsSorter: "alpha",
    validatorUrl: null, // It would send the schema to another host.
    requestInterceptor(request) {
      const isChange = (request.method ?? "GET") !== "GET";
      if (isChange && formToken) request.headers["X-CSRFToken"] = formToken;
      return request;
    },
  });
})();
