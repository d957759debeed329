"""A season's house rules, by name, and as the engine takes them."""

from collections.abc import Collection
from enum import StrEnum
from typing import TYPE_CHECKING, Self

from legion.core.refusals import Refusal
from legion.engine.house.deck import Card
from legion.engine.house.house_json import HouseReader
from legion.engine.house.registry import RING_RULES, switched
from legion.engine.house.rules import MAX_TIME_LIMIT, MIN_TIME_LIMIT, CardRules, HouseRules, Referee
from roster.seasons.models import MAX_WEEKS, Season
from roster.seasons.setting_types import Lock, Number, Setting, Switch

_BY_KEY = {rule.season_key or rule.key: rule for rule in RING_RULES}
_FIGURES = {
    "time_limits": Number(
        "time_limit",
        "The time limit",
        MIN_TIME_LIMIT,
        500,
        hint="In turns, for two wrestlers, and in proportion for more. "
        "Blank leaves it to the booker, match by match.",
        lock=Lock.WEEKLY_SHOW,
        blank="none",
    )
}
_RING_MEMBERS = {k.upper(): (k, r.label, r.summary, _FIGURES.get(k)) for k, r in _BY_KEY.items()}


class HouseRule(StrEnum):
    """Each has a column of `Season`: `has_` and its value."""

    vars().update(_RING_MEMBERS)
    if TYPE_CHECKING:  # The ring rules that the site's code names.
        CARDS = ORDERS = REFEREES = TIME_LIMITS = CONDITIONS = ARENA = ""

    ADVANCE_ORDERS = (
        "advance_orders",
        "Orders in advance",
        "A handler can file a strategy list for any week still to come.",
    )
    CHECK_INS = (
        "check_ins",
        "Weekly check-ins",
        "Handlers check in each week. A silent one's last list is used, and the miss is counted.",
    )
    TRADES = (
        "trades",
        "Trades",
        "Two captains can swap wrestlers until the trade deadline, if the commissioner approves.",
        Number(
            "last_trade_week",
            "The trade deadline",
            1,
            MAX_WEEKS,
            hint="A week of the season: trades end when its show locks.",
            said="The deadline is the lock of week {}.",
        ),
    )
    BIDS = (
        "bids",
        "Sealed bids for free agents",
        "Captains bid in secret for free agents, from a budget that lasts the season.",
        Number(
            "bid_budget",
            "The budget for bids",
            1,
            1_000_000,
            hint="For each team, for the whole season.",
            said="Each team has {}.",
        ),
    )
    PICK_EM = (
        "pick_em",
        "Pick'em",
        "Anyone with an account predicts each card, for a point a match.",
    )
    VOTES = "votes", "Votes", "Handlers vote by secret ballot for the weekly and season awards."
    CUPS = (
        "cups",
        "Knock-out cups",
        "Seeded or drawn brackets are played off across the weekly shows.",
    )
    RECORDS = (
        "records",
        "The record book",
        "The league's best feats are kept in a record book, with a hall of fame.",
    )

    label: str
    summary: str
    figure: Number | None
    """A number that goes with it."""

    def __new__(
        cls, value: str, label: str = "", summary: str = "", figure: Number | None = None
    ) -> Self:
        member = str.__new__(cls, value)
        member._value_, member.label, member.summary, member.figure = value, label, summary, figure
        return member

    @property
    def column(self) -> str:
        return f"has_{self.value}"

    def summary_for(self, season: Season) -> str:
        said = self.figure.said.format(getattr(season, self.figure.name)) if self.figure else ""
        return f"{self.summary} {said}".strip()

    def is_on(self, season: Season) -> bool:
        return bool(getattr(season, self.column))

    def require(self, season: Season) -> None:
        if not self.is_on(season):
            raise Refusal(f"{season} doesn't use the house rule “{self.label}”.")


IN_THE_RING = {HouseRule(key): rule for key, rule in _BY_KEY.items()}
IN_THE_OFFICE = tuple(rule for rule in HouseRule if rule not in IN_THE_RING)
FIGURES = {rule.figure.name: rule.figure for rule in HouseRule if rule.figure}
SWITCHES = {
    rule.column: Switch(
        rule.column,
        rule.label,
        hint=rule.summary,
        lock=Lock.WEEKLY_SHOW if rule in IN_THE_RING else Lock.NEVER,
    )
    for rule in HouseRule
}
HOUSE_SETTINGS: dict[str, Setting] = {**SWITCHES, **FIGURES}


def rules_of(season: Season) -> list[HouseRule]:
    return [rule for rule in HouseRule if rule.is_on(season)]


def ring_rules_of(season: Season) -> frozenset[HouseRule]:
    return frozenset(rule for rule in IN_THE_RING if rule.is_on(season))


def deck_of(season: Season) -> tuple[Card, ...]:
    return HouseReader().deck(season.deck, "deck")


def referees_of(season: Season) -> tuple[Referee, ...]:
    return HouseReader().referees(season.referees, "referees")


def for_the_engine(season: Season, rules: Collection[HouseRule], wrestlers: int = 2) -> HouseRules:
    """`rules` as the season has them set, for an ordinary mid-card match of that many wrestlers."""
    limit = season.time_limit if HouseRule.TIME_LIMITS in rules else None
    own = HouseRules(
        cards=CardRules(deck_of(season)) if HouseRule.CARDS in rules else None,
        referees=referees_of(season) if HouseRule.REFEREES in rules else (),
        time_limit=min(MAX_TIME_LIMIT, limit * wrestlers // 2) if limit else None,
    )
    return switched(own, [ring.key for rule, ring in IN_THE_RING.items() if rule in rules])
