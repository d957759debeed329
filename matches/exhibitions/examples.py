"""The sheets that ship with Legion."""

from functools import cache

from legion.engine.sheets import read_sheet
from legion.engine.wrestler import Wrestler
from legion.paths import EXAMPLES_DIR


@cache
def example_wrestlers() -> dict[str, Wrestler]:
    """By the name of each one's file."""
    sheets = {
        path.stem: read_sheet(path.read_bytes()) for path in sorted(EXAMPLES_DIR.glob("*.txt"))
    }
    return {stem: sheet.wrestler for stem, sheet in sheets.items() if sheet.wrestler}
