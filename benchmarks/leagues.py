"""Leagues with a long history, for the benchmarks.

`league_in` gives each its own copy of one, which is built once and kept for later runs.
"""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Mapping
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from platformdirs import user_cache_path

from legion.serving.folder import DataFolder

SIZES = (16, 160)
SEASONS = 10
PASSWORD = "for the benchmarks only"
"""Of demo-commissioner, demo-booker and demo-handler."""
KEPT_IN = user_cache_path("legion-benchmarks", appauthor=False)
HERE = Path(__file__).parent


def environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """This shell's, without the settings that could lead to a real league."""
    ours = {"DATABASE_URL", "REDIS_URL", "EMAIL_URL", "LEGION_DATA", "DJANGO_SETTINGS_MODULE"}
    return {name: value for name, value in os.environ.items() if name not in ours} | {
        **(extra or {})
    }


def build(data: Path, wrestlers: int, seasons: int = SEASONS, *, database_url: str = "") -> None:
    """In a process of its own, since Django can be set up for only one league."""
    options = [f"--wrestlers={wrestlers}", f"--seasons={seasons}", f"--data={data}"]
    env = environment({"DATABASE_URL": database_url} if database_url else {})
    subprocess.run([sys.executable, HERE / "building.py", *options], env=env, check=True)


def league_in(data: Path, wrestlers: int, seasons: int = SEASONS) -> Path:
    """Make `data` a new data folder with that league, on SQLite."""
    name = f"{wrestlers}x{seasons}"
    kept = KEPT_IN / f"{name}-{_fingerprint()}"
    if not kept.exists():
        draft = KEPT_IN / f"unfinished-{os.getpid()}"
        try:
            build(draft, wrestlers, seasons)
            for outdated in KEPT_IN.glob(f"{name}-*"):
                shutil.rmtree(outdated)
            draft.rename(kept)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return Path(shutil.copytree(kept, data))


def add_pieces(data: Path, count: int, text: str) -> None:
    """Published promos, a second apart. Every other one is on a show."""
    with closing(sqlite3.connect(DataFolder(data).database)) as database, database:
        database.row_factory = sqlite3.Row
        first = dict(database.execute("SELECT * FROM stories_piece").fetchone())
        piece = first | {"id": None, "match_id": None, "kind": "promo", "body": text}
        start = datetime.fromisoformat(first["handed_in_at"])
        insert = f"INSERT INTO stories_piece VALUES ({', '.join('?' * len(piece))})"
        for number in range(count):
            piece["handed_in_at"] = str(start + timedelta(seconds=number))
            piece["show_id"] = first["show_id"] if number % 2 else None
            database.execute(insert, list(piece.values()))
        # Or the site would be busy making these while it is timed.
        database.execute(
            "INSERT OR IGNORE INTO stories_searchcopy "
            "(source, source_id, stamp, folded_title, folded, plain) "
            "SELECT 'piece', id, updated_at, title, '', '' FROM stories_piece "
            "WHERE updated_at IS NOT NULL"
        )


def _fingerprint() -> str:
    """Of the schema, and of how the history is played."""
    sources = [HERE / "history.py"]
    for package in ("legion", "roster", "matches", "league"):
        sources += sorted((HERE.parent / package).glob("**/migrations/0*.py"))
    lines = (line for path in sources for line in path.read_bytes().splitlines())
    code = b"".join(line for line in lines if not line.startswith(b"#"))
    return hashlib.sha256(code).hexdigest()[:12]
