"""Reading a request's JSON."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import IO, Any, NoReturn

from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from legion.core.api.errors import ApiError

MOST_MEGABYTES = 2
DEEPEST = 20


def check_size(request: Request) -> None:
    """Before the body is read, so that the refusal is quick."""
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and float(length) > MOST_MEGABYTES * 2**20:
        raise ApiError("too_large", f"A request can hold {MOST_MEGABYTES} MB.")


class StrictJsonParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        too_deep = ParseError(f"The JSON is nested more than {DEEPEST} deep.")
        try:
            data = json.loads(stream.read(), object_pairs_hook=_object, parse_constant=_no_number)
        except RecursionError:
            raise too_deep from None
        except UnicodeDecodeError:
            raise ParseError("The body isn't UTF-8.") from None
        except json.JSONDecodeError as error:
            raise ParseError(f"The body isn't JSON. {error}.") from None
        except ValueError:
            raise ParseError("The JSON has a number with thousands of digits.") from None
        if _is_too_deep(data):
            raise too_deep
        return data


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ParseError(f"The JSON has the key {key[:80]!a} twice in one object.")
    return found


def _no_number(word: str) -> NoReturn:
    raise ParseError(f"{word} isn't a number in JSON.")


def _is_too_deep(data: Any) -> bool:
    level = [data]
    for _ in range(DEEPEST):
        level = [inner for outer in level for inner in _inside(outer)]
    return any(isinstance(value, dict | list) for value in level)


def _inside(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


class AlwaysJson(DefaultContentNegotiation):
    """There is one kind of reply, whatever the Accept header says."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
