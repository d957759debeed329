"""A career's HP, as the lines of a ledger and as a chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from legion.core.charts import LineChart, Series, line_chart
from roster.seasons.models import Season
from roster.wrestlers.awards import may_revoke
from roster.wrestlers.ledger import Account
from roster.wrestlers.models import LedgerEntry


@dataclass(frozen=True)
class Line:
    entry: LedgerEntry
    label: str
    hp: int
    """The wrestler's HP after this entry."""
    over_cap: int
    is_revoked: bool
    can_revoke: bool


@dataclass(frozen=True)
class SeasonLines:
    season: Season
    lines: Sequence[Line]


def season_lines(account: Account, viewer: object, current: Season) -> SeasonLines:
    labels = {entry.pk: entry.get_kind_display() for entry in account.entries}
    revoked = {entry.revokes_id for entry in account.entries}
    standing, scale = account.awards, account.season.scale
    gains = accumulate(entry.hp for entry in account.entries)
    lines = [
        Line(
            entry=entry,
            label=f"{labels[entry.revokes_id]} revoked" if entry.revokes_id else labels[entry.pk],
            hp=scale.hp_with([gain]),
            over_cap=max(0, scale.starting_hp + gain - scale.cap),
            is_revoked=entry.pk in revoked,
            can_revoke=entry in standing and may_revoke(viewer, entry, current),
        )
        for entry, gain in zip(account.entries, gains, strict=True)
    ]
    return SeasonLines(account.season, lines)


def hp_chart(name: str, seasons: Sequence[SeasonLines]) -> LineChart:
    """Each season has an equal width, with its entries spread evenly across it."""
    points = [
        (index + place / len(season.lines), line.hp)
        for index, season in enumerate(seasons)
        for place, line in enumerate(season.lines)
    ]
    hps = [hp for _, hp in points]
    return line_chart(
        [Series(name, "red", [*points, (len(seasons), hps[-1])])],
        description=f"HP over the career: from {hps[0]} to {hps[-1]}, with a best of {max(hps)}.",
        x_title="Season",
        stepped=True,
        y_from=(min(hps) - 1) // 10 * 10,
        x_labels=[*(str(season.season.number) for season in seasons), "Now"],
    )
