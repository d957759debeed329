"""What docs/command-line.md shows is true."""

import re
import shlex
from dataclasses import fields
from pathlib import Path
from typing import get_args

from legion.engine.events import Event

ROOT = Path(__file__).parent.parent.parent
MANUAL = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_python_example_runs_and_its_assertions_hold(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    exec(block("python"), names)
    assert names["bout"].type == "singles"


def test_the_odds_example_prints_what_it_shows(legion, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, shown = block("console").split("\n", 1)
    assert legion(*shlex.split(command)[2:]) == (0, shown, "")


def test_every_event_is_listed_with_its_keys():
    for kind in get_args(Event):
        keys = ", ".join(f"`{field.name}`" for field in fields(kind))
        assert f"| `{kind.__name__}` | {keys} |" in MANUAL
