"""A spreadsheet to start from."""

import csv
import io

from legion.engine.moves import catalogue
from legion.engine.sheets.profile import PROFILE_LABELS
from roster.seasons.models import Season

_HEADINGS = ["Name", "Kind", "Handler", "HP", "Highest Level", "Cups", "STR", "SPD", "AGY"]


def template_csv(season: Season) -> bytes:
    """With two rows to write over. The byte-order mark tells Excel that it is UTF-8."""
    taken: list[str] = []
    for level in (1, 2, 3, 4):
        names = [move.name for move in catalogue() if move.level == level]
        taken += [f"{name} (Level {level})" for name in names[: min(4, season.caps.get(level, 4))]]
    record = [season.starting_hp, 1, 0, 5, 5, 4]
    text = io.StringIO()
    csv.writer(text).writerows(
        [
            [*_HEADINGS, "Finisher", "Strategy", *PROFILE_LABELS.values()],
            ["Example Wrestler", "wrestler", "", *record, "The Last Word", ", ".join(taken[:15])],
            ["Example Manager", "manager"],
        ]
    )
    return text.getvalue().encode("utf-8-sig")
