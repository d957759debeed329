"""Belts' lineages, read from what is published. They are the same for staff as for readers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch, QuerySet

from legion.engine.transcript import join_names
from matches.models import Belt, BeltDecision, Entrant, Match, Outcome, Stake
from matches.titles.lineage import Contest, Decree, Effect, Event, Lineage, Side, trace
from roster.models import Wrestler

_WHY_NOT: dict[Effect | None, str] = {
    Effect.HOLDERS_ABSENT: "whoever holds it by then isn't in the match as one side",
    Effect.WRONG_SIZE: "the sides are the wrong size for it",
    Effect.RETIRED: "the belt is retired by then",
}


@dataclass(frozen=True)
class TitleMatch:
    """What one match means for one belt."""

    belt: Belt
    effect: Effect | None
    """None while it is still to be decided in public."""

    @property
    def counts(self) -> bool:
        return self.effect not in _WHY_NOT

    @property
    def news(self) -> str:
        """What to say after the result."""
        name = self.belt.the_name
        endings: dict[Effect | None, str] = {
            Effect.WON: f"{name} changes hands",
            Effect.RETAINED: f"{name} is retained",
            Effect.STILL_VACANT: f"{name} stays vacant",
        }
        return endings.get(self.effect, "")

    @property
    def why_not(self) -> str:
        return _WHY_NOT.get(self.effect, "")


@dataclass(frozen=True)
class History:
    belt: Belt
    lineage: Lineage
    matches: Mapping[int, Match]
    """Every match that it is put up in, on unannounced cards too."""
    decisions: Mapping[int, BeltDecision]
    wrestlers: Mapping[int, Wrestler]

    def named(self, side: Side) -> list[Wrestler]:
        return sorted((self.wrestlers[pk] for pk in side), key=lambda one: one.name_key)

    @property
    def holders(self) -> list[Wrestler]:
        return self.named(self.lineage.holders)

    @property
    def holder_names(self) -> str:
        return join_names([holder.name for holder in self.holders])

    @cached_property
    def _effects(self) -> dict[int, Effect | None]:
        return {event.id: effect for event, effect in self.lineage.steps if effect}

    def title_match(self, match: Match) -> TitleMatch:
        effect = self._effects.get(match.pk)
        if effect is None and match.show and not match.show.is_published:
            effect = self.lineage.obstacle(sides_of(match))
        return TitleMatch(self.belt, effect)


def sides_of(match: Match) -> list[Side]:
    return [_side(entrants) for entrants in match.sides()]


def _side(entrants: Iterable[Entrant]) -> Side:
    return frozenset(entrant.wrestler_id for entrant in entrants if entrant.wrestler_id)


def _contest(match: Match, outcome: Outcome) -> Contest:
    assert match.show
    assert match.show.published_at
    sides = match.sides()
    return Contest(
        match.pk,
        match.show.published_at,
        (match.show.pk, match.position),
        sides=sides_of(match),
        winners=[_side(side) for side in sides if side[0].side in outcome.winning_sides],
        by=outcome.by,
        disqualified=[_side(s) for s in sides if s[0].removed_by == Outcome.By.DISQUALIFICATION],
    )


def histories_of(belts: QuerySet[Belt]) -> list[History]:
    """In the same few queries, however many belts and title matches there are."""
    listed = list(belts)
    if not listed:
        return []
    staked = Stake.objects.filter(belt__in=listed)
    results = Outcome.objects.published().live().summaries()
    outcomes = {one.match_id: one for one in results.filter(match__in=staked.values("match"))}
    entrants = Prefetch("match__entrants", Entrant.objects.defer("sheet", "word"))
    stakes = staked.select_related("match__show__season").defer("match__bout")
    events: dict[int, list[Event]] = defaultdict(list)
    matches: dict[int, dict[int, Match]] = defaultdict(dict)
    for stake in stakes.prefetch_related(entrants).order_by("match__show", "match__position"):
        matches[stake.belt_id][stake.match_id] = stake.match
        if outcome := outcomes.get(stake.match_id):
            events[stake.belt_id].append(_contest(stake.match, outcome))

    decided = BeltDecision.objects.filter(belt__in=listed).select_related("decided_by")
    decisions = decided.prefetch_related(Prefetch("holders", Wrestler.objects.only("pk"))).in_bulk()
    for one in decisions.values():
        holders = frozenset(holder.pk for holder in one.holders.all())
        retires = one.kind == BeltDecision.Kind.RETIRED
        events[one.belt_id].append(Decree(one.pk, one.at, holders, retires))

    lineages = [trace(belt.size, events[belt.pk]) for belt in listed]
    champions = {pk for lineage in lineages for reign in lineage.reigns for pk in reign.holders}
    champions.update(holder.pk for one in decisions.values() for holder in one.holders.all())
    wrestlers = Wrestler.objects.only("name", "name_key", "portrait", "handler").in_bulk(champions)
    return [
        History(belt, lineage, matches[belt.pk], decisions, wrestlers)
        for belt, lineage in zip(listed, lineages, strict=True)
    ]


def history_of(belt: Belt) -> History:
    return histories_of(Belt.objects.filter(pk=belt.pk))[0]


def title_matches(matches: Iterable[Match]) -> dict[int, list[TitleMatch]]:
    """The belts put up in these matches, by the match's id."""
    wanted = {match.pk for match in matches if match.show_id}
    belts = Belt.objects.filter(pk__in=Stake.objects.filter(match__in=wanted).values("belt"))
    found = defaultdict(list)
    for history in histories_of(belts):
        for pk in wanted.intersection(history.matches):
            found[pk].append(history.title_match(history.matches[pk]))
    return dict(found)
