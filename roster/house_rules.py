"""A season's house rules, by name, and as the engine takes them."""

from collections.abc import Collection

from django.db import models

from legion.core.refusals import Refusal
from legion.engine.house.deck import Card
from legion.engine.house.house_json import HouseReader
from legion.engine.house.rules import MAX_TIME_LIMIT, CardRules, HouseRules, Referee
from roster.models import Season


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

    def is_on(self, season: Season) -> bool:
        return bool(getattr(season, f"has_{self.value}"))

    def require(self, season: Season) -> None:
        if not self.is_on(season):
            raise Refusal(f"{season} doesn't use the house rule “{self.label}”.")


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
