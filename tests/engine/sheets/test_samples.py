import json
from pathlib import Path

import pytest

from legion.engine.sheets import read_sheet
from tests.engine.sheets.dutch import said

ROOT = Path(__file__).parents[3]
SAMPLES = ROOT / "tests/data/sheets"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
EXAMPLES = sorted((ROOT / "examples").glob("*.txt"))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_what_is_expected(name):
    sheet, expected = read_sheet((SAMPLES / name).read_bytes()), EXPECTED[name]
    if "refused" in expected:
        assert sheet.wrestler is None
        assert all(word in said(sheet.problems) for word in expected["refused"])
        return
    wrestler = sheet.wrestler
    assert expected["wrestler"] == {
        "name": wrestler.name,
        "hp": wrestler.hp,
        **{name.lower(): value for name, value in wrestler.attributes.items()},
        "finisher": wrestler.finisher,
        "strategy": [{"name": move.name, "level": move.level} for move in wrestler.strategy],
    }
    assert bool(sheet.warnings) == expected.get("warns", False)


def test_the_examples_are_legal_and_need_no_warning():
    sheets = [read_sheet(path.read_bytes()) for path in EXAMPLES]
    assert [said(sheet.problems + sheet.warnings) for sheet in sheets] == [""] * len(sheets)
    assert len({sheet.wrestler.name for sheet in sheets}) == len(sheets) >= 6
    assert sum("persona" in sheet.profile for sheet in sheets) >= 4
