"""Both tables, as text to paste into a forum."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.seasons.views.choosing import asked_season, asked_season_or_careers, asked_week
from league.standings.table import team_table
from league.standings.views.wrestlers import COLUMNS, Order, rows_of
from matches.stories.exports.addresses import Site
from matches.stories.exports.document import Block, Bullets, Heading, Line, Paragraph, Table
from matches.stories.views.copying import pasteable

FIGURES = ("Points", "Won", "Lost", "Drawn", "HP margin")
_IN_EVERY_TABLE = ("name", "team", "points", "wins", "losses", "draws", "hp_margin")
_AT_THE_END = ("golden_ropes", "disqualifications", "no_contests")


def _signed(margin: int) -> str:
    return f"{margin:+}" if margin else "0"


@require_safe
def standings_export(request: HttpRequest, style: str) -> HttpResponse:
    site, season = Site.reached_by(request), asked_season(request)
    week = asked_week(request, season)
    teams = team_table(season, week)
    rows: list[list[str | int]] = [
        [
            f"={row.rank}" if row.shared else row.rank,
            *(row.team.name, row.points, row.wins, row.losses, row.draws, _signed(row.hp_margin)),
        ]
        for row in teams
    ]
    ties = [
        Line(f"{row.team}: {row.tie_break}") for row in teams if row.has_begun and row.tie_break
    ]
    page = f"{reverse('standings')}?season={season.pk}" + ("" if week is None else f"&week={week}")
    title = f"{season} standings" + ("" if week is None else f" after week {week}")
    document: list[Block] = [
        Heading(title, is_title=True),
        Table(("#", "Team", *FIGURES), rows) if rows else Paragraph([Line("No teams yet.")]),
        Bullets(ties),
        Paragraph([Line("The table on the site", site.link_to(page))]),
    ]
    return pasteable(request, site, document, style)


@require_safe
def statistics_export(request: HttpRequest, style: str) -> HttpResponse:
    """Few enough columns for a post, with the one that it is sorted by."""
    site, season = Site.reached_by(request), asked_season_or_careers(request)
    order = Order.asked(request)
    headings = ["#", "Wrestler", *(["Team"] if season else []), *FIGURES]
    more = [] if order.column.key in _IN_EVERY_TABLE + _AT_THE_END else [order.column]
    more += [column for column in COLUMNS if column.key in _AT_THE_END]
    rows: list[list[str | int]] = [
        [
            place,
            row.wrestler.name,
            *([str(row.team or "Free agent")] if season else []),
            *(row.points, row.wins, row.losses, row.draws, _signed(row.hp_margin)),
            *(_figure(getattr(row, column.key), column.key) for column in more),
        ]
        for place, row in enumerate(order.applied(rows_of(season)), start=1)
    ]
    headings += [column.heading for column in more]
    table = Table(headings, rows, word_columns=(1, 2) if season else (1,))
    page = f"{reverse('statistics')}?season={season.pk if season else 'all'}"
    document: list[Block] = [
        Heading(f"{season or 'Whole careers'}: the wrestlers' table", is_title=True),
        table if rows else Paragraph([Line("Nobody has a record yet.")]),
        Paragraph([Line("The table on the site", site.link_to(page))]),
    ]
    return pasteable(request, site, document, style)


def _figure(value: object, key: str) -> str:
    if isinstance(value, float):
        return f"{value:+.2f}" if key == "above_expectation" else f"{value:.0f}"
    return "" if value is None else str(value)
