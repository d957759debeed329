"""Carrying a season's house rules into the ring.

Until its show locks, a match follows the season and the card. From then on it keeps what it has.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from django.db.models import prefetch_related_objects

from legion.core.actions import action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.engine.bout import Rules
from legion.engine.bout_json import rules_from_json
from legion.engine.checks import Check
from legion.engine.house.rules import Billing, CardRules
from legion.engine.phrases import join_names
from matches.shows.log import log_show
from matches.shows.models import Match, Show
from matches.signals import terms_changed
from matches.titles.histories import lineages, sides_of, title_matches
from roster.accounts.models import Handler
from roster.seasons.house_rules import IN_THE_RING, HouseRule, for_the_engine, ring_rules_of
from roster.teams.actions import require_staff_during


@dataclass(frozen=True)
class Terms:
    """What a card says of a match's house rules."""

    rules: tuple[HouseRule, ...]
    billing: Billing | None = None
    """None without strategy cards, as only they look at it."""
    is_feud: bool = False
    time_limit: int | None = None

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": [rule.value for rule in self.rules],
            "billing": self.billing and self.billing.value,
            "feud": self.is_feud,
            "time_limit": self.time_limit,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        billing = Billing(data["billing"]) if data["billing"] else None
        return cls(tuple(map(HouseRule, data["rules"])), billing, data["feud"], data["time_limit"])

    @property
    def in_words(self) -> list[str]:
        """The rules, but for the time limit, which is billed by its length."""
        return [rule.label for rule in self.rules if rule != HouseRule.TIME_LIMITS]

    @property
    def time_limit_in_words(self) -> str:
        if self.time_limit:
            return f"{self.time_limit:,}-turn time limit"
        return "No time limit" if HouseRule.TIME_LIMITS in self.rules else ""

    @property
    def particulars(self) -> list[str]:
        """What can differ from one match of a show to the next."""
        billing = f"Billed as {self.billing.label}" if self.billing else ""
        return list(filter(None, (billing, "Feud match" * self.is_feud, self.time_limit_in_words)))

    @property
    def summary(self) -> str:
        return " · ".join([*self.particulars, *self.in_words])


def ring_rules_at(show: Show) -> tuple[HouseRule, ...]:
    """The season's, and those that the show tries out."""
    on = ring_rules_of(show.season)
    return tuple(rule for rule in IN_THE_RING if rule in on or rule.value in show.house_rules)


def terms_of(matches: Iterable[Match]) -> dict[int, Terms]:
    """By id, for those on a show and under any house rule. It costs the same for any number."""
    rolled_on_shows = [(one, one.show) for one in matches if one.show and not one.is_written]
    terms = {
        match.pk: Terms.from_json(match.locked_terms)
        for match, show in rolled_on_shows
        if match.locked_terms and not show.card_is_open
    }
    return terms | terms_today(match for match, show in rolled_on_shows if show.card_is_open)


def terms_today(matches: Iterable[Match]) -> dict[int, Terms]:
    """What locking now would fix."""
    on_shows = [(match, match.show) for match in matches if match.show]
    prefetch_related_objects([show for _, show in on_shows], "season")
    ruled = [(match, show, rules) for match, show in on_shows if (rules := ring_rules_at(show))]
    prefetch_related_objects([match for match, _, _ in ruled], "entrants")
    billings = _billings([match for match, _, rules in ruled if HouseRule.CARDS in rules])
    return {
        match.pk: Terms(
            rules,
            billings.get(match.pk),
            is_feud=match.is_feud and HouseRule.CARDS in rules,
            time_limit=_time_limit(match, show) if HouseRule.TIME_LIMITS in rules else None,
        )
        for match, show, rules in ruled
    }


def _billings(matches: Collection[Match]) -> dict[int, Billing]:
    if not matches:
        return {}
    in_order = Match.objects.filter(show__in={match.show_id for match in matches})
    places = list(in_order.values_list("show", "pk"))
    main_events, openers = dict(places).values(), dict(reversed(places)).values()
    belts = title_matches(matches)

    def billing(match: Match) -> Billing:
        if match.billing:
            return Billing(match.billing)
        if match.pk in main_events:
            return Billing.MAIN_EVENT
        if any(belt.counts for belt in belts.get(match.pk, ())):
            return Billing.SPECIAL_EVENT
        return Billing.OPENER if match.pk in openers else Billing.MID_CARD

    return {match.pk: billing(match) for match in matches}


def _time_limit(match: Match, show: Show) -> int | None:
    if match.is_guest or match.time_limit == Match.NO_TIME_LIMIT:
        return None
    if match.time_limit:
        return match.time_limit
    if show.plan.needs_a_winner:
        return None
    return for_the_engine(show.season, [HouseRule.TIME_LIMITS], match.entrants.count()).time_limit


def rules_for(match: Match) -> Rules:
    """Those of its bout or, until it has one, what locking now would give it."""
    if match.bout:
        return rules_from_json(match.bout["rules"])
    assert match.show
    season = match.show.season
    terms = terms_today([match]).get(match.pk, Terms(()))
    house = for_the_engine(season, terms.rules)
    if house.cards and terms.billing:
        house = replace(house, cards=CardRules(house.cards.deck, terms.billing, terms.is_feud))
    return Rules(Check(season.move_check), house=replace(house, time_limit=terms.time_limit))


def defenders_in(match: Match) -> set[int]:
    """The wrestlers, by id, who have a title at stake in it."""
    at_stake = title_matches([match]).get(match.pk, ())
    holders = (lineages()[one.belt.pk].holders for one in at_stake if one.counts)
    return {pk for side in holders if side in sides_of(match) for pk in side}


@action
def try_out_rules(*, actor: Handler, show: Show, rules: Collection[str]) -> None:
    """Have an extra show use these ring rules as well as the season's, and no others."""
    require_staff_during(actor, show.season)
    if show.kind != Show.Kind.SPECIAL:
        raise Refusal(f"{show} is part of the season. Only an extra show can try rules out.")
    if not show.card_is_open:
        raise Refusal(f"{show} is {show.state}, so its rules are fixed.")
    if any(rule not in IN_THE_RING for rule in rules):
        raise Refusal("A show can try out only the rules that apply in the ring.", field="rules")
    tried = [rule for rule in IN_THE_RING if rule in rules]
    if tried == show.house_rules:
        return
    show.house_rules = [rule.value for rule in tried]
    show.save(update_fields=["house_rules"])
    names = join_names([rule.label.lower() for rule in tried] or ["no house rules"])
    log_show(actor, show, f"set {show} to try out {names}")
    if show.state == Show.State.ANNOUNCED:
        booked = Handler.objects.filter(wrestlers__appearances__match__show=show)
        notify(
            booked,
            f"{show} will try out {names}",
            link=show.get_absolute_url(),
            about=show.key,
            lasts=True,
        )
    terms_changed.send()
