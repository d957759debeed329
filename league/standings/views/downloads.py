"""Both tables and a season's results, as CSV."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.seasons.views.choosing import asked_season, asked_season_or_careers, asked_week
from league.standings.statistics import OLDEST_FIRST, counted_scores
from league.standings.table import team_table
from league.standings.views.wrestlers import COLUMNS, Order, Row, rows_of
from legion.core.spreadsheets import Cell, csv_download
from matches.shows.models import Show, type_names

RESULT_COLUMNS = {
    "Week": "outcome__match__show__week",
    "Show": "outcome__match__show",
    "Match": "outcome__match",
    "Type": "outcome__match__type",
    "Side": "entrant__side",
    "Wrestler": "entrant__name",
    "Team": "entrant__team__name",
    "On loan": "entrant__on_loan",
    "Result": "verdict",
    "By": "outcome__by",
    "Points": "points",
    "Pinfalls": "pinfalls",
    "Submissions": "submissions",
    "Damage dealt": "dealt",
    "Damage taken": "taken",
    "Ring time": "ring_time",
    "Finishers hit": "finishers_hit",
    "Finishers tried": "finishers_tried",
}


@require_safe
def standings_csv(request: HttpRequest) -> HttpResponse:
    season = asked_season(request)
    week = asked_week(request, season)
    rows: list[list[Cell]] = [
        [r.rank, r.team.name, r.points, r.wins, r.losses, r.draws, r.hp_margin, r.tie_break]
        for r in team_table(season, week)
    ]
    headings = ["Rank", "Team", "Points", "Won", "Lost", "Drawn", "HP margin", "Tie-break"]
    title = f"{season} standings" + ("" if week is None else f" after week {week}")
    return csv_download(title, [headings, *rows])


@require_safe
def statistics_csv(request: HttpRequest) -> HttpResponse:
    season = asked_season_or_careers(request)
    columns = [column for column in COLUMNS if season or column.key != "team"]
    rows = [
        [_cell(row, column.key) for column in columns]
        for row in Order.asked(request).applied(rows_of(season))
    ]
    return csv_download(f"{season or 'career'} wrestlers", [[c.name for c in columns], *rows])


def _cell(row: Row, key: str) -> Cell:
    value = getattr(row, "wrestler" if key == "name" else key)
    if isinstance(value, int | float):
        return round(value, 2 if key == "above_expectation" else 1)
    return str(value or "")


@require_safe
def results_csv(request: HttpRequest) -> HttpResponse:
    """A row for each wrestler in each match, in show and running order."""
    season = asked_season(request)
    shows: dict[int, Show] = {show.pk: show for show in season.shows.all()}
    scores = counted_scores(season).order_by(*OLDEST_FIRST, "entrant__side", "entrant__place")
    rows = []
    for values in scores.values_list(*RESULT_COLUMNS.values()):
        row = dict(zip(RESULT_COLUMNS, values, strict=True))
        show = shows[row["Show"]]
        row |= {
            "Show": show.title or show.get_kind_display(),
            "Type": str(type_names()[row["Type"]]),
            "Side": row["Side"] + 1,
            "On loan": "yes" if row["On loan"] else "",
        }
        rows.append(row.values())
    return csv_download(f"{season} results", [RESULT_COLUMNS, *rows])
