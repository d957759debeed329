"""All that goes into a picture, as plain values. There is no place here for a result."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cached_property

from legion.core.versions import version_of

TALL, WIDE, SMALL = (1080, 1350), (1200, 630), (360, 450)
MOST_MATCHES = 13
MOST_FACES = 40
"""To a match."""

_STYLE = 1
"""Raise it when the drawing changes, so that kept files are drawn again."""


@dataclass(frozen=True)
class Figure:
    mask: str
    """Its seed."""
    portrait: str = ""
    is_champion: bool = False


@dataclass(frozen=True)
class Side:
    name: str
    figures: Sequence[Figure]


@dataclass(frozen=True)
class Prize:
    name: str
    picture: str = ""


@dataclass(frozen=True)
class Bout:
    title: str
    terms: str
    sides: Sequence[Side]
    prizes: Sequence[Prize] = ()
    is_crowd: bool = False


@dataclass(frozen=True)
class Design:
    """Pictures go by their paths in storage, and a new picture always has a new path."""

    size: tuple[int, int]
    league: str
    initials: str
    logo: str
    colours: tuple[str, str]
    title: str = ""
    subtitle: str = ""
    bouts: Sequence[Bout] = ()
    """From the main event down."""
    left_off: int = 0
    upload: str = ""
    """Staff's own poster, which is all that is shown."""

    @cached_property
    def digest(self) -> str:
        return version_of([_STYLE, astuple(self)])
