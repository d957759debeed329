"""What this league calls its Cup and its kinds of week. Keys and stored values never change."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from django.utils.functional import lazy
from django.utils.text import capfirst

from legion.core.cache import the_league
from legion.core.refusals import Refusal
from legion.core.text import checked_name, name_key
from legion.engine.progression import Award

MAX_LENGTH = 40

_THE = re.compile(r"^the (?=.)", re.IGNORECASE)
_OTHER_ARTICLE = re.compile(r"(an?|el|la|los|las|le|les|il) |l['’]", re.IGNORECASE)


@dataclass(frozen=True)
class Name:
    """Looked up each time that it is put into words, so never do that on import."""

    key: str
    usual: str
    usual_short: str = ""

    def __str__(self) -> str:
        return str(the_league().names.get(self.key, self.usual))

    @property
    def lazy(self) -> str:
        """For a label that is declared on import."""
        return lazy(str, str)(self)

    @property
    def short(self) -> Self:
        """ "Cup" for the Dunn Cup. A league's own name is never cut."""
        return replace(self, usual=self.usual_short or self.usual)

    @property
    def bare(self) -> str:
        """To go before a noun: "Crown points"."""
        return _THE.sub("", str(self))

    @property
    def the(self) -> str:
        bare = self.bare
        return bare if _OTHER_ARTICLE.match(bare) and bare == str(self) else f"the {bare}"

    @property
    def opening(self) -> str:
        """To open a sentence: "The Crown"."""
        return str(capfirst(self.the))

    @property
    def win(self) -> str:
        """One winning of it, which takes an "s". No rule gives the plural of any name."""
        bare = self.bare
        return bare if bare.split()[-1] == "Cup" else f"{bare} win"


CUP = Name("cup", "Dunn Cup", "Cup")
CHALLENGE = Name("challenge", "Challenge")
SYNERGY = Name("synergy", "Synergy")
ROULETTE = Name("roulette", "Roulette")
ZENITH = Name("zenith", "Zenith")
SURVIVAL = Name("survival", "All-Star Survival", "Survival")
SPECIAL = Name("special", "Special")
NAMES = {one.key: one for one in (CUP, CHALLENGE, SYNERGY, ROULETTE, ZENITH, SURVIVAL, SPECIAL)}

_OF_AWARD = {Award.DUNN_CUP: CUP, Award.ZENITH: ZENITH}


def award_name(award: Award) -> str:
    return str(_OF_AWARD.get(award, award.label))


def the_award(award: Award) -> str:
    return _OF_AWARD[award].the if award in _OF_AWARD else f"the {award.label}"


def checked_names(typed: Mapping[str, str]) -> dict[str, str]:
    """As they are stored: only those that aren't the usual ones. A blank is the usual one."""
    chosen = {key: name.usual for key, name in NAMES.items()}
    for key in NAMES:
        if text := typed.get(key, "").strip():
            chosen[key] = checked_name(text, "That name", limit=MAX_LENGTH, field=key)
    own = {key: text for key, text in chosen.items() if text != NAMES[key].usual}
    alike = [name_key(_THE.sub("", text)) for text in chosen.values()]
    for key, text in own.items():
        if alike.count(name_key(_THE.sub("", text))) > 1:
            raise Refusal(f"Two of these are called “{text}”. Give each its own name.", field=key)
    return own
