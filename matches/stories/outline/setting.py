"""What the teller knows besides the dice. All of it is plain text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Bio:
    pronouns: str = ""
    alignment: str = ""
    nicknames: str = ""
    hometown: str = ""
    entrance_music: str = ""
    entrance: str = ""

    @property
    def subject(self) -> str:
        """The "she" of "She/her"."""
        return re.split(r"\W", self.pronouns.lower())[0]


@dataclass(frozen=True)
class Meaning:
    """What the result did to a belt, a feud or the Cup race."""

    stock: str
    details: Mapping[str, str]


@dataclass(frozen=True)
class Setting:
    night: int = 0
    place: int = 0
    """On the card. Matches on one night start from different sentences."""
    is_main_event: bool = False
    stipulation: str = ""
    finish: str = ""
    """The booker's words. A match that has them is told without covers and counts."""
    belts: Sequence[str] = ()
    billed_as: Mapping[str, str] = field(default_factory=dict)
    """A side's name, by that of each member."""
    ruled_out: Sequence[tuple[str, str]] = ()
    """Each side's name, and why."""
    announcers: Sequence[str] = ()
    bios: Mapping[str, Bio] = field(default_factory=dict)
    meanings: Sequence[Meaning] = ()

    def bio(self, name: str) -> Bio:
        return self.bios.get(name, Bio())
