import io
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from legion.cli.main import main

ROOT = Path(__file__).parent.parent.parent


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder: the examples, and two more sheets called c.txt and d.txt."""
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    sheet = (tmp_path / "oph.txt").read_text()
    (tmp_path / "c.txt").write_text(sheet.replace("OPH", "Cinder"))
    (tmp_path / "d.txt").write_text(sheet.replace("OPH", "Dōjō ★"), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def legion(folder, capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run
