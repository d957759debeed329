"""Belts' lineages, read from what is published. They are the same for staff as for readers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from django.db.models import Prefetch, QuerySet

from legion.core.cache import cached
from legion.core.text import name_key
from legion.engine.phrases import join_names
from matches.results.models import Outcome
from matches.shows.models import Entrant, Match, with_line_ups
from matches.stables.reigns import name_the_teams
from matches.titles.lineage import NOBODY, Contest, Decree, Effect, Event, Lineage, Side, trace
from matches.titles.models import Belt, BeltDecision, Stake
from roster.wrestlers.models import Wrestler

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
    obstacle: Effect | None
    """On a bill it is judged going into the show, so that it says nothing of earlier matches."""

    @property
    def counts(self) -> bool:
        return self.obstacle is None

    @property
    def crowns(self) -> bool:
        return self.effect in (Effect.WON, Effect.WON_VACANT)

    @property
    def news(self) -> str:
        """What to say after the result."""
        is_plural = name_key(self.belt.name).endswith(("titles", "belts", "championships"))
        be, s = ("are", "") if is_plural else ("is", "s")
        endings: dict[Effect | None, str] = {
            Effect.WON: f"change{s} hands",
            Effect.WON_VACANT: f"{be} no longer vacant",
            Effect.RETAINED: f"{be} retained",
            Effect.STILL_VACANT: f"stay{s} vacant",
        }
        if self.counts:
            endings[Effect.HOLDERS_ABSENT] = f"{be} not at stake, after an earlier match's result"
        return f"{self.belt.the_name} {endings[self.effect]}" if self.effect in endings else ""

    @property
    def why_not(self) -> str:
        return _WHY_NOT.get(self.obstacle, "")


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

    def title_match(self, match: Match) -> TitleMatch:
        """With hindsight, for the belt's own page."""
        billed = _title_match(self.belt, self.lineage, match)
        if (effect := billed.effect) is None:
            return billed
        return replace(billed, obstacle=effect if effect in _WHY_NOT else None)


def _title_match(belt: Belt, lineage: Lineage, match: Match) -> TitleMatch:
    assert match.show
    effect = next((did for event, did in lineage.steps if did and event.id == match.pk), None)
    obstacle = lineage.obstacle_entering(sides_of(match), match.show.pk, match.show.published_at)
    return TitleMatch(belt, effect, obstacle)


def sides_of(match: Match) -> list[Side]:
    return [frozenset(one.wrestler_id for one in side if one.wrestler_id) for side in match.sides()]


@cached
def lineages() -> dict[int, Lineage]:
    """By the belt's id. Most pages ask, so it reads no more than it needs."""
    events: dict[int, list[Event]] = defaultdict(list)
    found: list[tuple[int, Event]] = [*_contests(), *_decrees()]
    for belt, event in found:
        events[belt].append(event)
    traced = {pk: trace(size, events[pk]) for pk, size in Belt.objects.values_list("pk", "size")}
    name_the_teams([reign for lineage in traced.values() for reign in lineage.reigns])
    return traced


def _contests() -> Iterator[tuple[int, Contest]]:
    staked = Outcome.objects.published().live().filter(match__in=Stake.objects.values("match"))
    results = list(
        staked.values_list(
            "match__stakes__belt",
            "match",
            "match__show__published_at",
            "match__show",
            "match__position",
            "winning_sides",
            "disqualified_sides",
            "by",
        )
    )
    line_ups: dict[int, dict[int, Side]] = defaultdict(dict)
    disqualified = set()
    places = Entrant.objects.filter(match__in=Stake.objects.values("match"))
    for match, side, wrestler, ruling in places.values_list(
        "match", "side", "wrestler", "removed_by"
    ):
        line_ups[match][side] = line_ups[match].get(side, NOBODY) | {wrestler}
        if ruling == Outcome.By.DISQUALIFICATION:
            disqualified.add((match, side))
    for belt, match, at, show, position, winning_sides, by_the_dice, by in results:
        assert at
        sides = line_ups[match]
        contest = Contest(
            match,
            at,
            (show, position),
            sides=list(sides.values()),
            winners=[side for number, side in sides.items() if number in winning_sides],
            by=by,
            disqualified=[
                side for n, side in sides.items() if (match, n) in disqualified or n in by_the_dice
            ],
        )
        yield belt, contest


def _decrees() -> Iterator[tuple[int, Decree]]:
    for one in BeltDecision.objects.prefetch_related(_holders()):
        holders = frozenset(holder.pk for holder in one.holders.all())
        yield one.belt_id, Decree(one.pk, one.at, holders, one.kind == BeltDecision.Kind.RETIRED)


def _holders() -> "Prefetch[str]":
    return Prefetch("holders", Wrestler.objects.only("pk"))


def histories_of(belts: QuerySet[Belt]) -> list[History]:
    """In the same few queries, however many belts and title matches there are."""
    traced = lineages()
    listed = [belt for belt in belts if belt.pk in traced]
    if not listed:
        return []
    staked = Stake.objects.filter(belt__in=listed)
    stakes = staked.select_related("match__show__season").defer("match__bout")
    matches: dict[int, dict[int, Match]] = defaultdict(dict)
    for stake in stakes.prefetch_related(with_line_ups("match__entrants")).order_by(
        "match__show", "match__position"
    ):
        matches[stake.belt_id][stake.match_id] = stake.match

    decided = BeltDecision.objects.filter(belt__in=listed).select_related("decided_by")
    decisions = decided.prefetch_related(_holders()).in_bulk()
    champions = {pk for belt in listed for reign in traced[belt.pk].reigns for pk in reign.holders}
    champions.update(holder.pk for one in decisions.values() for holder in one.holders.all())
    wrestlers = Wrestler.objects.only("name", "name_key", "portrait", "handler").in_bulk(champions)
    return [
        History(belt, traced[belt.pk], matches[belt.pk], decisions, wrestlers) for belt in listed
    ]


def history_of(belt: Belt) -> History:
    return histories_of(Belt.objects.filter(pk=belt.pk))[0]


def title_matches(matches: Iterable[Match]) -> dict[int, list[TitleMatch]]:
    """The belts put up in these matches, by the match's id."""
    wanted = {match.pk: match for match in matches if match.show_id}
    stakes = Stake.objects.filter(match__in=wanted).select_related("belt")
    traced = lineages() if (listed := list(stakes.order_by("belt"))) else {}
    found = defaultdict(list)
    for stake in listed:
        if lineage := traced.get(stake.belt_id):
            found[stake.match_id].append(_title_match(stake.belt, lineage, wanted[stake.match_id]))
    return dict(found)
