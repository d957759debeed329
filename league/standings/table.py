"""The Dunn Cup table, counted from published scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from league.standings import ranking
from matches.results.models import Score
from roster.seasons.models import Season
from roster.teams.models import Team

FORM_LENGTH = 5
Verdict = Score.Verdict
_BEST_FIRST: list[str] = [Verdict.WON, Verdict.DRAWN, Verdict.LOST, Verdict.NO_CONTEST]


@dataclass(frozen=True)
class TeamRow:
    team: Team
    rank: int
    shared: bool
    tie_break: str | None
    points: int
    wins: int
    """Like the points, these add up the wrestlers' results: a tag win is two wins."""
    losses: int
    draws: int
    hp_margin: int
    form: Sequence[str]
    """The verdicts of the latest matches, oldest first."""
    has_begun: bool
    """Until some team has a result, the tie between them all is not worth a word."""
    week: int | None
    """The week that the table stops at, if one was asked for."""


def best_verdict(verdicts: Iterable[str]) -> str:
    """A team with several wrestlers in a match did as well as the best of them."""
    return min(verdicts, key=_BEST_FIRST.index)


class Race:
    """A season's race for the Cup. It is read once, and gives the table after any week."""

    def __init__(self, season: Season) -> None:
        self.season = season
        self.teams = {team.pk: team for team in season.teams.all()}
        rows = (
            Score.objects.counted()
            .filter(entrant__team__in=list(self.teams))
            .order_by("outcome__match__show__week", "outcome__match__position", "outcome__match_id")
            .values_list(
                "outcome__match__show__week",
                "entrant__team",
                "outcome__match",
                "entrant__side",
                "verdict",
                "points",
                "dealt",
                "taken",
            )
        )
        self._results = [
            (
                week,
                verdict,
                ranking.Showing(team, match, side, points, verdict == Verdict.WON, dealt - taken),
            )
            for week, team, match, side, verdict, points, dealt, taken in rows
            if week
        ]
        self.weeks: list[int] = sorted({week for week, _, _ in self._results})

    def points_after(self, week: int) -> Counter[int]:
        return ranking.points([showing for at, _, showing in self._results if at <= week])

    def table(self, week: int | None = None) -> list[TeamRow]:
        results = [(v, showing) for at, v, showing in self._results if week is None or at <= week]
        showings = [showing for _, showing in results]
        verdicts = Counter((showing.team, verdict) for verdict, showing in results)
        matches: dict[int, dict[int, list[str]]] = defaultdict(dict)
        for verdict, showing in results:
            if verdict != Verdict.NO_CONTEST:
                matches[showing.team].setdefault(showing.match, []).append(verdict)
        names = {pk: team.name for pk, team in self.teams.items()}
        places = ranking.rank(names, showings, self.season.tie_breaks)
        sharing = Counter(place.rank for place in places)
        points, margins = ranking.points(showings), ranking.hp_margin(showings)
        return [
            TeamRow(
                team=self.teams[place.team],
                rank=place.rank,
                shared=sharing[place.rank] > 1,
                tie_break=place.tie_break,
                points=points[place.team],
                wins=verdicts[place.team, Verdict.WON],
                losses=verdicts[place.team, Verdict.LOST],
                draws=verdicts[place.team, Verdict.DRAWN],
                hp_margin=margins[place.team],
                form=[best_verdict(one) for one in matches[place.team].values()][-FORM_LENGTH:],
                has_begun=bool(results),
                week=week,
            )
            for place in places
        ]


def team_table(season: Season, week: int | None = None) -> list[TeamRow]:
    """Best first: now, or as it stood after `week`."""
    return Race(season).table(week)
