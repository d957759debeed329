"""One shape for everything that goes wrong under /api/."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.settings import api_settings

from legion.core.refusals import Refusal, TooOften

MOST_PROBLEMS = 100
LONGEST_ECHO = 500

CODES = {
    "malformed": 400,
    "invalid": 400,
    "unauthenticated": 401,
    "not_allowed": 403,
    "read_only_token": 403,
    "csrf_failed": 403,
    "not_found": 404,
    "wrong_method": 405,
    "too_large": 413,
    "not_json": 415,
    "refused": 422,
    "too_often": 429,
    "server_error": 500,
    "unavailable": 503,
}
NOTHING_HERE = "There is nothing at this address."


class Problem(NamedTuple):
    field: str | None
    message: str


class ProblemSerializer(serializers.Serializer[Problem]):
    field = serializers.CharField(
        allow_null=True, help_text="Such as `name` or `strategy.2.level`. Null for the whole."
    )
    message = serializers.CharField()


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.ChoiceField(list(CODES), help_text="For programs.")
    detail = serializers.CharField(help_text="For people.")
    problems = ProblemSerializer(many=True, help_text="Each fault in what was sent, if any.")


class ApiError(exceptions.APIException):
    """An error as the caller will see it. `code` is one of `CODES`."""

    def __init__(
        self, code: str, words: str = "", problems: Iterable[Problem] = (), *, wait: int = 0
    ) -> None:
        self.code, self.status_code, self.wait = code, CODES[code], wait
        self.problems = [
            Problem(field and _sendable(field), _sendable(message))
            for field, message in islice(problems, MOST_PROBLEMS)
        ]
        summary = " ".join(f"{f}: {m}" if f else m for f, m in self.problems)
        super().__init__(words.encode(errors="backslashreplace").decode() or summary)

    @property
    def body(self) -> dict[str, Any]:
        problems = [problem._asdict() for problem in self.problems]
        return {"code": self.code, "detail": str(self.detail), "problems": problems}

    @property
    def headers(self) -> dict[str, str]:
        if self.status_code == 401:
            return {"WWW-Authenticate": "Bearer"}
        return {"Retry-After": str(self.wait)} if self.wait else {}


def error_body(status: int, words: str) -> dict[str, Any]:
    """For a request that failed outside any API view."""
    return ApiError(next(code for code in CODES if CODES[code] == status), words).body


def reply_to(exception: Exception, context: dict[str, Any]) -> Response | None:
    """The framework's exception handler. None leaves a real fault to be logged, as a 500."""
    error = _as_api_error(exception)
    return Response(error.body, error.status_code, headers=error.headers) if error else None


def _as_api_error(exception: Exception) -> ApiError | None:
    match exception:
        case ApiError():
            return exception
        case TooOften():
            return ApiError("too_often", str(exception), wait=exception.wait)
        case Refusal(field=field, problems=problems):
            return ApiError("refused", str(exception), (Problem(field, p) for p in problems))
        case exceptions.ValidationError():
            return ApiError("invalid", problems=_problems_in(exception.detail))
        case exceptions.ParseError():
            return ApiError("malformed", str(exception))
        case exceptions.NotAuthenticated():
            return ApiError("unauthenticated", "This needs the header Authorization: Bearer TOKEN.")
        case PermissionDenied() | exceptions.PermissionDenied():
            return ApiError("not_allowed", str(exception) or "Your account may not do that.")
        case Http404() | exceptions.NotFound():
            # The same words whether it is hidden or was never there.
            return ApiError("not_found", NOTHING_HERE)
        case exceptions.MethodNotAllowed():
            return ApiError("wrong_method", f"{exception} The Allow header lists those that are.")
        case exceptions.UnsupportedMediaType():
            return ApiError("not_json", "Send JSON, with Content-Type: application/json.")
        case RequestDataTooBig():
            return ApiError("too_large", "The request is too large.")
    return None


def _problems_in(detail: Any, path: tuple[str, ...] = ()) -> Iterator[Problem]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            whole = key in (api_settings.NON_FIELD_ERRORS_KEY, "__all__")
            yield from _problems_in(inner, path if whole else (*path, str(key)))
    elif isinstance(detail, list):
        for place, inner in enumerate(detail):
            yield from _problems_in(inner, path if isinstance(inner, str) else (*path, str(place)))
    else:
        yield Problem(".".join(path) or None, str(detail))


def _sendable(text: str) -> str:
    """A message may quote the request, which can be long, or hold half a character."""
    short = text if len(text) <= LONGEST_ECHO else f"{text[:LONGEST_ECHO]}…"
    return short.encode(errors="backslashreplace").decode()
