// Draws the API's operations from its schema.
(() => {
  const place = document.querySelector("#operations");
  SwaggerUIBundle({
    domNode: place,
    url: place.dataset.schema,
    deepLinking: false, // It puts a link inside each button, which trips screen readers.
    defaultModelsExpandDepth: -1,
    tagsSorter: "alpha",
    validatorUrl: null, // It would send the schema to another host.
    requestInterceptor(request) {
      const isChange = (request.method ?? "GET") !== "GET";
      if (isChange && place.dataset.csrf) request.headers["X-CSRFToken"] = place.dataset.csrf;
      return request;
    },
  });
})();
