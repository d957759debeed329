"""Who holds each belt today, and who is chasing them. Only what is published counts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from legion.core.cache import cached
from matches.results.models import Score
from matches.shows.dates import latest_published
from matches.shows.models import Show
from matches.titles.histories import lineages
from matches.titles.lineage import Lineage
from matches.titles.models import Belt
from matches.titles.ranking import WIN_POINTS, Night, Place, rank
from roster.wrestlers.models import Wrestler

PLACES_SHOWN = 10
_FOR_A_FACE = ("name", "name_key", "portrait")


@dataclass(frozen=True)
class Holding:
    """A belt as it stands, without the matches that a `History` reads."""

    belt: Belt
    lineage: Lineage
    holders: Sequence[Wrestler]


@cached
def holdings() -> list[Holding]:
    if not (belts := list(Belt.objects.all())):
        return []
    traced = lineages()
    holders = {pk for lineage in traced.values() for pk in lineage.holders}
    champions = Wrestler.objects.only(*_FOR_A_FACE).filter(pk__in=holders)
    by_name = list(champions.order_by("name_key"))
    return [
        Holding(belt, lineage, [one for one in by_name if one.pk in lineage.holders])
        for belt in belts
        if (lineage := traced.get(belt.pk))
    ]


@dataclass(frozen=True)
class Contenders:
    after: Show
    places: Sequence[tuple[Place, Wrestler]]


@cached
def contenders() -> Contenders | None:
    """None until a show is out."""
    # One more than count, for the ranking as it was before the latest.
    shows = list(latest_published()[: len(WIN_POINTS) + 1])
    if not shows:
        return None
    last = shows[0]
    active = Wrestler.objects.active().only(*_FOR_A_FACE).in_bulk()
    singles = [one for one in lineages().values() if one.size == Belt.Size.SINGLES]
    now = {pk for one in singles for pk in one.holders}
    before = {pk for one in singles for pk in one.holders_entering(last.pk, last.published_at)}
    ranked = rank(_nights(shows), active.keys() - now, active.keys() - before)
    places = [(place, active[place.wrestler]) for place in ranked if place.rank <= PLACES_SHOWN]
    return Contenders(last, sorted(places, key=lambda pair: (pair[0].rank, pair[1].name_key)))


def _nights(shows: Sequence[Show]) -> list[Night]:
    scores = Score.objects.published().filter(outcome__match__show__in=shows)
    by_verdict = defaultdict(list)
    for show, verdict, wrestler in scores.values_list(
        "outcome__match__show", "verdict", "entrant__wrestler"
    ):
        by_verdict[show, verdict].append(wrestler)
    won, drawn = Score.Verdict.WON, Score.Verdict.DRAWN
    return [Night(by_verdict[show.pk, won], by_verdict[show.pk, drawn]) for show in shows]
