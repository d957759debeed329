"""What the OpenAPI schema says of every operation: who may call it, and how it can fail."""

from typing import Any

from drf_spectacular import openapi
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.plumbing import is_list_serializer
from rest_framework.permissions import SAFE_METHODS

from legion.core.api.errors import ErrorSerializer
from legion.core.api.fields import Body
from legion.core.numbers import MAX_ID

FAILURES = {
    400: "The request is malformed, or a value is invalid.",
    401: "The token is missing or dead.",
    403: "The caller may not do this.",
    404: "There is no such thing, or none that the caller may see.",
    413: "The request is too large.",
    415: "The body isn't JSON.",
    422: "It would break a rule of the league.",
    429: "A rate limit has been reached.",
    500: "A fault in the site.",
    503: "The site can't answer just now.",
}
RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "roster.accounts.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer", "description": "Made on your account page."}


class SessionScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "roster.accounts.authentication.SessionAuthentication"
    name = "session"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        words = "A login on the site. A change needs the X-CSRFToken header too."
        return {"type": "apiKey", "in": "cookie", "name": "sessionid", "description": words}


class AutoSchema(openapi.AutoSchema):
    view: Any

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            for parameter in operation.get("parameters", []):
                if parameter["in"] == "path" and parameter["schema"]["type"] == "integer":
                    parameter["schema"] |= {"minimum": 1, "maximum": MAX_ID}
            for status in self._failures(operation):
                operation["responses"].setdefault(str(status), self._failure(status))
            if not self._is_open():
                who = self.view.who_may(self.method).value
                operation["description"] = f"{operation.get('description', '')}\n\nFor {who}."
                operation["description"] = operation["description"].strip()
        return operation

    def get_filter_backends(self) -> list[Any]:
        return super().get_filter_backends() if getattr(self.view, "filterset_class", None) else []

    def get_description(self) -> str:  # type: ignore[override]
        """The method's own docstring, or the view's; never a base class's."""
        method = type(self.view).__dict__.get(self.method.lower())
        words = getattr(method, "__doc__", None) or type(self.view).__doc__ or ""
        return "\n".join(line.strip() for line in words.strip().splitlines())

    def get_auth(self) -> list[Any]:
        ways = [way for way in super().get_auth() if way]
        return [*ways, {}] if self._is_open() else ways

    def _is_list_view(self, serializer: Any = None) -> bool:
        if self.method == "GET" and hasattr(self.view, "paginate_queryset"):
            return True
        return bool(serializer and is_list_serializer(serializer))

    def _is_open(self) -> bool:
        who_may = getattr(self.view, "who_may", None)
        return who_may is None or who_may(self.method).name == "ANYONE"

    def _failures(self, operation: dict[str, Any]) -> list[int]:
        places = {parameter["in"] for parameter in operation.get("parameters", [])}
        changes, has_body = self.method not in SAFE_METHODS, "requestBody" in operation
        applies = {
            400: changes or "query" in places,
            403: not self._is_open() or "path" in places,
            404: bool(places),
            413: changes,
            415: changes or has_body,
            422: changes or "path" in places,
        }
        return [status for status in FAILURES if applies.get(status, True)]

    def _failure(self, status: int) -> dict[str, Any]:
        error = self.resolve_serializer(ErrorSerializer(), "response").ref
        reply = {
            "description": FAILURES[status],
            "content": {"application/json": {"schema": error}},
        }
        return {**reply, "headers": {"Retry-After": {**RETRY_AFTER}}} if status == 429 else reply

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Any:
        schema = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        if isinstance(serializer, Body) and direction == "request":
            schema["additionalProperties"] = False
        return schema
