"""Wrestlers' figures, from published scores. A career has every match on a show, and a season's
table only those that are for points.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from django.db.models import Count, OrderBy, Q, Sum

from league.awards.models import Rope, rope_stands
from legion.core.cache import cached
from matches.results.models import Score, ScoreQuerySet
from matches.shows.dates import by_date
from roster.seasons.models import Season
from roster.teams.models import Membership, Team
from roster.wrestlers.models import Wrestler

Verdict = Score.Verdict
SEASON = "outcome__match__show__season"
WRESTLER = "entrant__wrestler"
_SHOW = "outcome__match__show__"
# By the card, so that a late correction keeps its place in a streak.
OLDEST_FIRST: tuple[OrderBy | str, ...] = (
    *by_date(_SHOW),
    "outcome__match__position",
    "outcome__match_id",
)
LATEST_FIRST: tuple[OrderBy | str, ...] = (
    *by_date(_SHOW, latest_first=True),
    "-outcome__match__position",
    "-outcome__match_id",
)
OF_DISQUALIFICATION = (
    "verdict",
    "entrant__side",
    "entrant__removed_by",
    "outcome__disqualified_sides",
)
_SUMMED = (
    "points",
    "pinfalls",
    "submissions",
    "dealt",
    "taken",
    "ring_time",
    "finishers_hit",
    "finishers_tried",
)


@dataclass(frozen=True)
class Streak:
    verdict: str = ""
    length: int = 0

    def __str__(self) -> str:
        return f"{self.verdict[0].upper()}{self.length}" if self.length else ""

    @property
    def strength(self) -> int:
        """For sorting: the longest winning run is highest, and the longest losing run lowest."""
        signs: dict[str, int] = {Verdict.WON: 1, Verdict.LOST: -1}
        return self.length * signs.get(self.verdict, 0)


@dataclass(frozen=True, kw_only=True)
class Record:
    matches: int = 0
    """With no contests, which count in nothing else."""
    wins: int = 0
    losses: int = 0
    draws: int = 0
    points: int = 0
    pinfalls: int = 0
    submissions: int = 0
    dealt: int = 0
    taken: int = 0
    ring_time: int = 0
    finishers_hit: int = 0
    finishers_tried: int = 0
    ropes: int = 0
    """Honours of the night, of any height."""
    golden_ropes: int = 0

    @property
    def falls(self) -> int:
        return self.pinfalls + self.submissions

    @property
    def no_contests(self) -> int:
        return self.matches - self.wins - self.losses - self.draws

    @property
    def hp_margin(self) -> int:
        return self.dealt - self.taken

    @property
    def percentage(self) -> float | None:
        """Wins, out of the matches won, lost or drawn."""
        decided = self.wins + self.losses + self.draws
        return 100 * self.wins / decided if decided else None


@dataclass(frozen=True, kw_only=True)
class Scorer(Record):
    wrestler: Wrestler
    team: Team | None


@dataclass(frozen=True, kw_only=True)
class WrestlerRow(Scorer):
    streak: Streak
    disqualifications: int


def counted_scores(season: Season | None = None, week: int | None = None) -> ScoreQuerySet:
    """From the matches that are for points."""
    return career_scores(season, week).counted()


def career_scores(season: Season | None = None, week: int | None = None) -> ScoreQuerySet:
    """From every match on a show. A visitor's exhibition has no wrestler of the roster's."""
    scores = Score.objects.published().filter(entrant__wrestler__isnull=False)
    if season:
        scores = scores.filter(outcome__match__show__season=season)
    return scores if week is None else scores.filter(outcome__match__show__week__lte=week)


def records_by(field: str, scores: ScoreQuerySet) -> dict[Any, Record]:
    """The scores added up by the database, for each value of `field`."""
    totals = {
        "matches": Count("pk"),
        "wins": Count("pk", filter=Q(verdict=Verdict.WON)),
        "losses": Count("pk", filter=Q(verdict=Verdict.LOST)),
        "draws": Count("pk", filter=Q(verdict=Verdict.DRAWN)),
        "ropes": Count("rope", filter=rope_stands()),
        "golden_ropes": Count("rope", filter=rope_stands() & Q(rope__place=Rope.Place.TOP)),
        **{name: Sum(name) for name in _SUMMED},
    }
    rows = scores.values_list(field).annotate(**{f"all_{n}": sum_ for n, sum_ in totals.items()})
    return {key: Record(**dict(zip(totals, figures, strict=True))) for key, *figures in rows}


def total_of(records: Iterable[Record]) -> Record:
    return Record(**sum((Counter(vars(record)) for record in records), Counter[str]()))


def streak_of(latest_first: Iterable[str]) -> Streak:
    """A no contest neither ends a streak nor adds to it."""
    verdicts = [verdict for verdict in latest_first if verdict != Verdict.NO_CONTEST]
    if not verdicts:
        return Streak()
    return Streak(verdicts[0], len(list(takewhile(lambda one: one == verdicts[0], verdicts))))


@cached
def wrestler_table(season: Season | None, week: int | None = None) -> list[WrestlerRow]:
    """Most points first: everyone with a result or a team in the season, or in any with None."""
    scores = counted_scores(season, week) if season else career_scores()
    records = records_by(WRESTLER, scores)
    verdicts = defaultdict(list)
    for pk, verdict in scores.order_by(*LATEST_FIRST).values_list(WRESTLER, "verdict"):
        verdicts[pk].append(verdict)
    disqualifications = _disqualifications(scores)
    teams = _last_teams(season) if season else {}
    members = teams or (() if season else Membership.objects.values_list("wrestler", flat=True))
    wrestlers = Wrestler.objects.filter(pk__in={*records, *members})
    rows = [
        WrestlerRow(
            wrestler=wrestler,
            team=teams.get(wrestler.pk),
            streak=streak_of(verdicts[wrestler.pk]),
            disqualifications=disqualifications[wrestler.pk],
            **vars(records.get(wrestler.pk, Record())),
        )
        for wrestler in wrestlers.defer(*Wrestler.PROSE_FIELDS, "strategy", "points_spent")
    ]
    return sorted(rows, key=lambda row: (-row.points, -row.wins, row.wrestler.name_key))


def _disqualifications(scores: ScoreQuerySet) -> Counter[int | None]:
    """By wrestler. SQLite can't look inside a list of sides, so the few suspects are read."""
    suspects = scores.exclude(entrant__removed_by="", outcome__disqualified_sides=[])
    read = suspects.select_related("entrant", "outcome").only(WRESTLER, *OF_DISQUALIFICATION)
    return Counter(score.entrant.wrestler_id for score in read if score.is_disqualification)


def top_scorers(season: Season, week: int | None, most: int) -> list[Scorer]:
    """As `wrestler_table` begins, reading only those who score and may be among them."""
    records = records_by(WRESTLER, counted_scores(season, week))
    marks = {pk: (-one.points, -one.wins) for pk, one in records.items() if one.points}
    best = sorted(marks.values())[:most]
    in_reach = Wrestler.objects.filter(pk__in=[pk for pk, mark in marks.items() if mark in best])
    ranked = sorted(
        in_reach.only("name", "name_key", "portrait"), key=lambda one: (marks[one.pk], one.name_key)
    )
    teams = _last_teams(season)
    return [
        Scorer(wrestler=one, team=teams.get(one.pk), **vars(records[one.pk]))
        for one in ranked[:most]
    ]


def _last_teams(season: Season) -> dict[int, Team]:
    teams = {team.pk: team for team in season.teams.all()}
    places = season.memberships.order_by("pk").values_list("wrestler", "team")
    return {wrestler: teams[team] for wrestler, team in places if team in teams}
