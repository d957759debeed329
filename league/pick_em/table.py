"""The season's table, in which each player's best two thirds of the weeks count."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import ceil

from league.pick_em.models import Prediction
from legion.core.cache import cached
from matches.results.models import Score
from matches.shows.models import Show
from roster.accounts.models import Handler
from roster.seasons.models import Season


@dataclass(frozen=True)
class WeekScore:
    show: Show
    picks: int
    points: int
    is_dropped: bool


@dataclass(frozen=True)
class Standing:
    rank: int
    player: Handler
    points: int
    """From the weeks that count."""
    weeks: list[WeekScore]

    @property
    def picks(self) -> int:
        return sum(week.picks for week in self.weeks)

    @property
    def right(self) -> int:
        return sum(week.points for week in self.weeks)


@dataclass(frozen=True)
class Table:
    shows: list[Show]
    """The published weeks that anybody played."""
    rows: list[Standing]

    @property
    def weeks_counted(self) -> int:
        return weeks_counted(len(self.shows))


def weeks_counted(played: int) -> int:
    return ceil(played * 2 / 3)


def ranks(points: list[int]) -> dict[int, int]:
    """The place that each score takes. Equal scores share one, and the next are skipped."""
    places: dict[int, int] = {}
    for place, score in enumerate(sorted(points, reverse=True), start=1):
        places.setdefault(score, place)
    return places


@cached
def pick_em_table(season: Season) -> Table:
    wins = Score.objects.counted().filter(
        outcome__match__show__season=season, verdict=Score.Verdict.WON
    )
    winners = set(wins.values_list("entrant", flat=True))
    picks = Prediction.objects.standing().filter(
        match__show__season=season, match__show__state=Show.State.PUBLISHED
    )
    made: dict[int, Counter[int]] = defaultdict(Counter)
    right: dict[int, Counter[int]] = defaultdict(Counter)
    for player, show, entrant in picks.values_list("player", "match__show", "entrant"):
        made[player][show] += 1
        right[player][show] += entrant in winners
    shows = list(season.shows.filter(pk__in={show for weeks in made.values() for show in weeks}))
    players = Handler.objects.in_public().filter(pk__in=picks.values("player")).only("username")
    weeks = {player: _weeks(shows, made[player.pk], right[player.pk]) for player in players}
    totals = {
        player: sum(week.points for week in scores if not week.is_dropped)
        for player, scores in weeks.items()
    }
    places = ranks(list(totals.values()))
    rows = [Standing(places[total], one, total, weeks[one]) for one, total in totals.items()]
    return Table(shows, sorted(rows, key=lambda row: row.rank))


def _weeks(shows: list[Show], made: Counter[int], right: Counter[int]) -> list[WeekScore]:
    """Of equally bad weeks, one that was missed is dropped first, and then the earliest."""
    worst_first = sorted(shows, key=lambda show: (right[show.pk], made[show.pk] > 0))
    dropped = worst_first[: len(shows) - weeks_counted(len(shows))]
    return [WeekScore(show, made[show.pk], right[show.pk], show in dropped) for show in shows]
