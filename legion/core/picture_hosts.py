"""The other hosts whose pictures a page may show. Each of them learns who reads it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from legion.core.cache import the_league
from legion.core.refusals import Refusal
from legion.core.text import checked_text

MOST_HOSTS = 20
MAX_LIST_LENGTH = 1_000

# A name alone, or the address of any picture on it. Nothing in it can add to a header.
_HOST = re.compile(
    r"(?:https?://)?((?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z][a-z0-9-]{1,62})(?:/.*)?"
)
_look_up: ContextVar[Callable[[], tuple[str, ...]]] = ContextVar("picture_hosts", default=tuple)


def listed_hosts() -> tuple[str, ...]:
    """Those of the request in hand, so that its page and its policy agree. Outside one, none."""
    return _look_up.get()()


@contextmanager
def leagues_hosts() -> Iterator[None]:
    """They are looked up once at most, when first asked for."""
    token = _look_up.set(cache(_stored_hosts))
    try:
        yield
    finally:
        _look_up.reset(token)


def _stored_hosts() -> tuple[str, ...]:
    return tuple(the_league().picture_hosts.split())


def checked_hosts(typed: str) -> str:
    """As they are stored: each name once, with a space between."""
    field = "picture_hosts"
    typed = checked_text(" ".join(typed.split()), "The list", limit=MAX_LIST_LENGTH, field=field)
    hosts: dict[str, None] = {}
    for word in typed.lower().replace(",", " ").split():
        if not (match := _HOST.fullmatch(word)):
            raise Refusal(
                f"“{word}” isn't a host's name. Give each in full, such as i.example.org, "
                "with no port or *.",
                field=field,
            )
        hosts[match[1]] = None
    if len(hosts) > MOST_HOSTS:
        raise Refusal(f"List {MOST_HOSTS} hosts at most, not {len(hosts)}.", field=field)
    return " ".join(hosts)
