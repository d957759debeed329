"""Small bouts for tests of the site."""

from dataclasses import replace
from pathlib import Path

from legion.engine.bout import Bout
from legion.engine.match_types import MatchType
from legion.engine.moves import catalogue
from legion.engine.wrestler import Wrestler

DATA = Path(__file__).parent.parent / "data"
AWKWARD_NAMES = ['Zoë "O\'Dea" <3 [b]', "=1+1", "@everyone", "<script>alert(1)</script>", "1. *A*"]


def sheet_text(name):
    return (DATA / name).read_text(encoding="utf-8")


def wrestler(name, **changes):
    return replace(Wrestler(name, 60, 5, 5, 4, "The End", catalogue()[::9][:15]), **changes)


def bout_of(*names, seed="test", **changes):
    sides = tuple((wrestler(name, **changes),) for name in names)
    return Bout(MatchType.natural_for([1] * len(names)), sides, seed=seed)
