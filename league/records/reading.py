"""The record book, read from published scores. No stored roll is opened."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Prefetch

from league.records.book import KINDS, MOST_MARKS, Kind, Line, best
from league.standings.statistics import OLDEST_FIRST, SEASON, WRESTLER, career_scores
from legion.core.cache import cached
from matches.results.models import ScoreQuerySet
from matches.shows.card import show_of
from matches.shows.models import Entrant, Match
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler

_COLUMNS = {
    "wrestler": WRESTLER,
    "season": SEASON,
    "match": "outcome__match",
    "type": "outcome__match__type",
    "scores_nothing": "outcome__match__is_exhibition",
}


@dataclass(frozen=True)
class Mark:
    place: int
    figure: int
    in_words: str
    wrestler: Wrestler
    match: int
    match_title: str
    show_title: str
    season: Season


@dataclass(frozen=True)
class Record:
    key: str
    """Of its `Kind`, which can't be pickled, and so can't be remembered with it."""
    marks: Sequence[Mark]
    more_level: int
    """How many more are level with the last of `marks`."""

    @property
    def kind(self) -> Kind:
        return next(kind for kind in KINDS if kind.key == self.key)


def has_record_book(season: Season | None) -> bool:
    """While the league keeps records, every season has its page. None is all time."""
    kept_then = season is not None and HouseRule.RECORDS.is_on(season)
    return kept_then or HouseRule.RECORDS.is_on(Season.current())


def lines_of(scores: ScoreQuerySet) -> list[Line]:
    """Oldest first."""
    columns = [_COLUMNS.get(name, name) for name in Line._fields]
    return list(map(Line._make, scores.order_by(*OLDEST_FIRST).values_list(*columns)))


@cached
def record_book(season: Season | None) -> list[Record]:
    """A season's or, with None, of all time."""
    lines = lines_of(career_scores(season))
    placings = {kind: best(kind, lines) for kind in KINDS}
    shown = [one.feat.line for placed in placings.values() for one in placed[:MOST_MARKS]]
    wrestlers = Wrestler.objects.only("name").in_bulk({line.wrestler for line in shown})
    entrants = Prefetch("entrants", Entrant.objects.only("match", "side", "name", "billed_as"))
    billed = Match.objects.select_related("show").defer("bout").prefetch_related(entrants)
    matches = billed.in_bulk({line.match for line in shown})
    seasons = Season.objects.only("name", "number").in_bulk()

    def record(kind: Kind) -> Record:
        marks = [
            Mark(
                place,
                figure,
                kind.in_words(figure),
                wrestlers[line.wrestler],
                line.match,
                str(matches[line.match]),
                str(show_of(matches[line.match])),
                seasons[line.season],
            )
            for place, (figure, line) in placings[kind][:MOST_MARKS]
        ]
        more_level = len(placings[kind]) - len(marks)
        return Record(kind.key, marks, more_level)

    return [record(kind) for kind in KINDS]
