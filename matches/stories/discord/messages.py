"""Discord's Markdown, and fitting it into Discord's limits."""

import re
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any

MAX_CONTENT = 2_000
MAX_DESCRIPTION = 4_096
MAX_MENTIONS = 100
MAX_USERNAME = 80

Message = dict[str, Any]
Paragraph = list[str]
"""Pieces that are never cut, each with the space or line end that comes before it."""

_MARKS = re.compile(r"[\\*_~`|<>\[\]()#@:./+-]")
_NOT_IN_A_USERNAME = re.compile(r"[@#:`]")
_RESERVED = re.compile(r"discord|clyde|^everyone$|^here$", re.IGNORECASE)


def escape(text: str) -> str:
    """On one line, and with no formatting, spoiler, link, emoji or mention in it."""
    return _MARKS.sub(r"\\\g<0>", " ".join(text.split()))


def spoiler(word: str, width: int) -> str:
    """The bar is as wide as what it covers, so that is padded, and set in fixed-width type."""
    unbreakable = word.replace(" ", "\N{NO-BREAK SPACE}")
    return f"||`{unbreakable.ljust(width, '.')}`||"


def length(text: str) -> int:
    """In UTF-16 units, the larger of the two ways to count an emoji."""
    return len(text.encode("utf-16-le")) // 2


def plain(content: str, users: Sequence[str] = ()) -> Message:
    return {"content": content, "allowed_mentions": {"parse": [], "users": list(users)}}


def username(name: str) -> str:
    """As near to `name` as Discord allows a message's sender to be called."""
    name = " ".join(_NOT_IN_A_USERNAME.sub(" ", name).split())
    name = _RESERVED.sub(lambda found: f"{found[0][0]}·{found[0][1:]}", name)
    while length(name) > MAX_USERNAME:
        name = name[:-1]
    return name.strip()


def with_poster(message: Message, picture: bytes) -> Message:
    """The file's name changes with the picture, and so brings an edit."""
    name = f"poster-{sha256(picture).hexdigest()[:12]}.jpg"
    return message | {"attachments": [{"id": 0, "filename": name, "description": "The poster"}]}


def with_pings(text: str, users: Iterable[str]) -> list[Message]:
    """`text`, as many times as it takes to mention everyone once."""
    groups: list[list[str]] = [[]]
    for user in dict.fromkeys(users):
        is_full = length(_pinging(text, [*groups[-1], user])) > MAX_CONTENT
        if is_full or len(groups[-1]) == MAX_MENTIONS:
            groups.append([])
        groups[-1].append(user)
    return [plain(_pinging(text, group), group) for group in groups]


def _pinging(text: str, users: list[str]) -> str:
    return f"{text}\n{' '.join(f'<@{user}>' for user in users)}".rstrip()


def with_embeds(content: str, title: str, paragraphs: Iterable[Paragraph]) -> list[Message]:
    """One embed to a message, which keeps it well under the 6,000 characters allowed in all."""
    pages = _pages(paragraphs)
    messages = []
    for number, page in enumerate(pages, 1):
        heading = f"{title} ({number} of {len(pages)})" if len(pages) > 1 else title
        embed = {"title": heading, "description": page}
        messages.append(plain(content if number == 1 else "") | {"embeds": [embed]})
    return messages or [plain(content)]


def _pages(paragraphs: Iterable[Paragraph]) -> list[str]:
    pages: list[str] = []
    for first, *rest in paragraphs:
        whole = first + "".join(rest)
        fits = length(whole) <= MAX_DESCRIPTION
        for piece in [f"\n\n{whole}"] if fits else [f"\n\n{first}", *rest]:
            if pages and length(pages[-1] + piece) <= MAX_DESCRIPTION:
                pages[-1] += piece
            else:
                pages.append(piece.lstrip())
    return pages
