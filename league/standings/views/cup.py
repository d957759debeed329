"""The standings page: the Dunn Cup table and the race for it."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.awards.cup import CUP, cup_of
from league.home.cache import cached_page
from league.lab.cup_chances import forecast_of
from league.seasons.views.choosing import asked_season, asked_week
from league.standings.ranking import TIE_BREAKS
from league.standings.statistics import top_scorers
from league.standings.table import Race, TeamRow
from legion.core.charts import LineChart, Series, line_chart
from roster.seasons.models import Season
from roster.wrestlers.models import LedgerEntry

TOP_SCORERS = 5


@cached_page
def standings(request: HttpRequest) -> HttpResponse:
    season = asked_season(request)
    return render(request, "standings/cup.html", _figures(season, asked_week(request, season)))


def _figures(season: Season, week: int | None) -> dict[str, object]:
    race = Race(season)
    rows = race.table(week)
    weeks = [played for played in race.weeks if week is None or played <= week]
    context: dict[str, object] = {
        "season": season,
        "seasons": Season.objects.only("name").reverse(),
        "week": week,
        "weeks": race.weeks,
        "rows": rows,
        "tie_breaks": [TIE_BREAKS[name][0] for name in season.tie_breaks],
    }
    if weeks:
        totals = {played: race.points_after(played) for played in weeks}
        by_team = [(row.team, [totals[at][row.team.pk] for at in weeks]) for row in rows]
        lines = [
            Series(team.name, team.colour, [(0, 0), *zip(weeks, points, strict=True)])
            for team, points in by_team
        ]
        context |= {
            "played": weeks,
            "leaders": [row for row in rows if row.rank == 1],
            "lead": rows[0].points - rows[1].points if rows[1:] else 0,
            "by_team": by_team,
            "chart": _race_chart(lines, rows),
            "scorers": top_scorers(season, week, TOP_SCORERS),
        }
    if week is None:
        context["forecast"] = forecast_of(season, rows)
    if week is None and LedgerEntry.objects.standing_awards().filter(season=season, kind=CUP):
        context["cup"] = cup_of(season)
    return context


def _race_chart(lines: Sequence[Series], rows: Sequence[TeamRow]) -> LineChart:
    totals = ", ".join(f"{row.team} {row.points}" for row in rows)
    return line_chart(lines, description=f"Points week by week, ending: {totals}.", x_title="Week")
