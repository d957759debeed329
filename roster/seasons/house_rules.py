"""A season's house rules, by name, and as the engine takes them."""

from collections.abc import Collection

from django.db import models

from legion.core.refusals import Refusal
from legion.engine.house.deck import Card
from legion.engine.house.house_json import HouseReader
from legion.engine.house.rules import MAX_TIME_LIMIT, CardRules, HouseRules, Referee
from roster.seasons.models import Season


class HouseRule(models.TextChoices):
    """Each has a column of `Season`: `has_` and its value."""

    CARDS = "cards", "Strategy cards"
    ORDERS = "orders", "Conditional orders"
    REFEREES = "referees", "Referees"
    TIME_LIMITS = "time_limits", "Time limits"
    STAMINA = "stamina", "Stamina"
    CONDITIONS = "conditions", "Conditions"
    ARENA = "arena", "The arena"

    ADVANCE_ORDERS = "advance_orders", "Orders in advance"
    CHECK_INS = "check_ins", "Weekly check-ins"
    TRADES = "trades", "Trades"
    BIDS = "bids", "Sealed bids for free agents"
    PICK_EM = "pick_em", "Pick'em"
    VOTES = "votes", "Votes"
    CUPS = "cups", "Knock-out cups"
    RECORDS = "records", "The record book"

    @property
    def column(self) -> str:
        return f"has_{self.value}"

    @property
    def summary(self) -> str:
        return _SUMMARIES[self]

    def is_on(self, season: Season) -> bool:
        return bool(getattr(season, self.column))

    def require(self, season: Season) -> None:
        if not self.is_on(season):
            raise Refusal(f"{season} doesn't use the house rule “{self.label}”.")


_SUMMARIES = {
    HouseRule.CARDS: (
        "Each side is dealt a few cards, and plays or discards them by its handler's preferences."
    ),
    HouseRule.ORDERS: (
        "A wrestler keeps up to three strategy lists, and switches between them as the match goes."
    ),
    HouseRule.REFEREES: (
        "A referee is drawn for each match, and disqualifies a side that is seen fouling twice."
    ),
    HouseRule.TIME_LIMITS: "A match that reaches its limit of turns is a draw.",
    HouseRule.STAMINA: "Big moves tire a wrestler, who must then stop to catch their breath.",
    HouseRule.CONDITIONS: (
        "A maximum damage roll leaves the victim dazed, bleeding or with a worked limb."
    ),
    HouseRule.ARENA: (
        "Big moves stir the crowd and wear out the ropes and ringside, which tells on the dice."
    ),
    HouseRule.ADVANCE_ORDERS: "A handler can file a strategy list for any week still to come.",
    HouseRule.CHECK_INS: (
        "Handlers check in each week. A silent one's last list is used, and the miss is counted."
    ),
    HouseRule.TRADES: (
        "Two captains can swap wrestlers until the trade deadline, if the commissioner approves."
    ),
    HouseRule.BIDS: "Captains bid in secret for free agents, from a budget that lasts the season.",
    HouseRule.PICK_EM: "Anyone with an account predicts each card, for a point a match.",
    HouseRule.VOTES: "Handlers vote by secret ballot for the weekly and season awards.",
    HouseRule.CUPS: "Seeded or drawn brackets are played off across the weekly shows.",
    HouseRule.RECORDS: "The league's best feats are kept in a record book, with a hall of fame.",
}

IN_THE_RING = (
    HouseRule.CARDS,
    HouseRule.ORDERS,
    HouseRule.REFEREES,
    HouseRule.TIME_LIMITS,
    HouseRule.STAMINA,
    HouseRule.CONDITIONS,
    HouseRule.ARENA,
)
IN_THE_OFFICE = tuple(rule for rule in HouseRule if rule not in IN_THE_RING)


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
    return HouseRules(
        cards=CardRules(deck_of(season)) if HouseRule.CARDS in rules else None,
        orders=HouseRule.ORDERS in rules,
        referees=referees_of(season) if HouseRule.REFEREES in rules else (),
        time_limit=min(MAX_TIME_LIMIT, limit * wrestlers // 2) if limit else None,
        stamina=HouseRule.STAMINA in rules,
        conditions=HouseRule.CONDITIONS in rules,
        arena=HouseRule.ARENA in rules,
    )
