"""A post for a forum, before it is BBCode or Markdown. Every string here is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Heading:
    text: str
    is_title: bool = False


@dataclass(frozen=True)
class Line:
    text: str
    link: str = ""
    is_bold: bool = False


@dataclass(frozen=True)
class Paragraph:
    lines: Sequence[Line]


@dataclass(frozen=True)
class Bullets:
    lines: Sequence[Line]


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    """Each starts with a place and a name."""
    word_columns: Sequence[int] = (1,)
    """These are set to the left, and the rest, being figures, to the right."""


@dataclass(frozen=True)
class Picture:
    address: str
    alt: str


@dataclass(frozen=True)
class Writing:
    body: str
    """A piece's Markdown, as its author left it."""


@dataclass(frozen=True)
class Section:
    """Kept in one post, if it fits in one."""

    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Spoiler(Section):
    """It may tell a result, so Discord hides it. A forum's copy shows it."""


Block = Heading | Paragraph | Bullets | Table | Picture | Writing | Section
Document = Sequence[Block]
