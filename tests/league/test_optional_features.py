"""An optional feature stays in its own folder."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MOST_FILES = 4
# `Match.cup_tie` isn't among these: it is a match's own label, which fixes its line-up.
NAMES = {
    "pick_em": r"pick.?em|prediction",
    "market": r"market|last_trade|(\b|_)(trades|bids?)(\b|_)|\btrade (offer|dead)|bidround",
    "knockouts": r"knockouts|knock-out|\bknockout[.'\"]|(?-i:Knockout|\.CUPS\b)|has_cups|tie_match",
}


def files_outside(feature):
    for top in ("legion", "roster", "matches", "league", "templates"):
        for path in (ROOT / top).rglob("*"):
            if path.suffix in (".py", ".html") and not {feature, "migrations", "demo"} & set(
                path.relative_to(ROOT).parts
            ):
                yield path


@pytest.mark.parametrize("feature", NAMES)
def test_few_files_outside_its_folder_name_it(feature):
    name = re.compile(NAMES[feature], re.IGNORECASE)
    naming = [path for path in files_outside(feature) if name.search(path.read_text("utf-8"))]
    assert ROOT / "legion" / "installed.py" in naming
    assert len(naming) <= MOST_FILES, naming
