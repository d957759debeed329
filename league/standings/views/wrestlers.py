"""The wrestlers' table, sorted by whichever column the address names."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.home.cache import cached_page
from league.lab.expectations import wins_above_expectation
from league.seasons.views.choosing import asked_season_or_careers
from league.standings.statistics import WrestlerRow, wrestler_table
from legion.core.paging import page_of
from roster.seasons.models import Season

ROWS_TO_A_PAGE = 50


@dataclass(frozen=True)
class Column:
    key: str
    heading: str
    name: str
    attribute: str = ""
    is_words: bool = False
    """Words sort from A at first, and figures from the highest."""


COLUMNS = (
    Column("name", "Wrestler", "Wrestler", "wrestler.name_key", is_words=True),
    Column("points", "Points", "Points"),
    Column("matches", "Matches", "Matches"),
    Column("wins", "Won", "Won"),
    Column("losses", "Lost", "Lost"),
    Column("draws", "Drawn", "Drawn"),
    Column("percentage", "Win %", "Win percentage"),
    Column("above_expectation", "Above exp.", "Wins above expectation"),
    Column("pinfalls", "Pins", "Pinfalls"),
    Column("submissions", "Subs", "Submissions"),
    Column("hp_margin", "HP margin", "HP margin"),
    Column("ring_time", "Ring time", "Ring time"),
    Column("finishers_hit", "Fin. hit", "Finishers hit"),
    Column("finishers_tried", "Fin. tried", "Finishers tried"),
    Column("streak", "Streak", "Streak", "streak.strength"),
    Column("team", "Team", "Team", "team.name_key", is_words=True),
    Column("golden_ropes", "Golden Ropes", "Golden Ropes"),
    Column("disqualifications", "DQ", "Disqualifications"),
    Column("no_contests", "NC", "No contests"),
)


@dataclass(frozen=True, kw_only=True)
class Row(WrestlerRow):
    above_expectation: float | None


def rows_of(season: Season | None) -> list[Row]:
    # Adding zero turns -0.0 into 0.0.
    above = {pk: round(wins, 2) + 0.0 for pk, wins in wins_above_expectation(season).items()}
    return [
        Row(**vars(row), above_expectation=above.get(row.wrestler.pk))
        for row in wrestler_table(season)
    ]


@dataclass(frozen=True)
class Order:
    column: Column
    descending: bool

    @classmethod
    def asked(cls, request: HttpRequest) -> "Order":
        """`?sort=wins` or `?sort=-wins`. Anything else is the usual order."""
        text = request.GET.get("sort", "")
        columns = {column.key: column for column in COLUMNS}
        if column := columns.get(text.removeprefix("-")):
            return cls(column, text.startswith("-"))
        return cls(columns["points"], True)

    def applied(self, rows: Sequence[Row]) -> list[Row]:
        """Rows with nothing in the column come last, either way up."""
        key = self.column.key
        blank = {r.wrestler.pk for r in rows if key != "name" and getattr(r, key) is None}
        filled = [row for row in rows if row.wrestler.pk not in blank]
        filled.sort(key=attrgetter(self.column.attribute or key), reverse=self.descending)
        return filled + [row for row in rows if row.wrestler.pk in blank]

    def link_for(self, column: Column) -> str:
        descending = not self.descending if column == self.column else not column.is_words
        return f"-{column.key}" if descending else column.key


@cached_page
def statistics(request: HttpRequest) -> HttpResponse:
    season, order = asked_season_or_careers(request), Order.asked(request)
    context = {
        "season": season,
        "seasons": Season.objects.reverse(),
        "order": order,
        "headings": [(c, order.link_for(c)) for c in COLUMNS if season or c.key != "team"],
        "page": page_of(request, order.applied(rows_of(season)), ROWS_TO_A_PAGE),
    }
    return render(request, "standings/statistics.html", context)
