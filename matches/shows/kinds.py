"""The kinds of show. Code asks a kind for its `plan`."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from django.db import models

from legion.core.names import CUP, NAMES
from legion.engine.match_types import MatchType


class OrderType(StrEnum):
    CHALLENGE = "challenge"
    PAIR = "pair"

    @property
    def kinds(self) -> list["Kind"]:
        return [kind for kind in Kind if kind.plan.orders is self]


@dataclass(frozen=True)
class Plan:
    about: str = ""
    """What the commissioner is told that it is. With none, it can't be a week of the season."""
    types: tuple[MatchType, ...] = (MatchType.SINGLES,)
    """What is booked. Several are drawn from by lot, and the first is the usual one."""
    orders: OrderType | None = None
    """What captains may ask for."""
    is_zenith: bool = False
    """One written match has everyone on a team, and there is no weekly award."""
    needs_a_winner: bool = False
    """Its matches have a time limit only if the booker gives them one."""

    @property
    def is_drawn(self) -> bool:
        return len(self.types) > 1


_WHEEL = (MatchType.SINGLES, MatchType.THREE_WAY, MatchType.FOUR_WAY, MatchType.TORNADO)


class Kind(models.TextChoices):
    CHALLENGE = "challenge", Plan("singles", orders=OrderType.CHALLENGE)
    SYNERGY = "synergy", Plan("tag matches", (MatchType.TAG,), OrderType.PAIR)
    ROULETTE = "roulette", Plan("drawn by the dice", _WHEEL)
    ZENITH = "zenith", Plan("one big written match", is_zenith=True)
    SURVIVAL = "survival", Plan(types=(MatchType.BATTLE_ROYAL,), needs_a_winner=True)
    PLAYOFF = "playoff", Plan(needs_a_winner=True)
    SPECIAL = "special", Plan()

    plan: Plan

    def __new__(cls, value: str, *plan: Plan) -> Self:
        member = str.__new__(cls, value)
        member._value_, (member.plan,) = value, plan
        return member

    @property
    def label(self) -> str:
        """The league's own name for it."""
        return f"{CUP.bare} playoff" if self is Kind.PLAYOFF else str(NAMES[self])


WEEKLY_KINDS = tuple(kind for kind in Kind if kind.plan.about)
