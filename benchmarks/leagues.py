"""Leagues with a long history, for the benchmarks.

    uv run python benchmarks/leagues.py --wrestlers 160 --seasons 10 --data DIR

builds one into an empty data folder, or into the empty database of DATABASE_URL. `league_in`
gives another benchmark its own copy of one, which is built once and kept for later runs.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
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
    subprocess.run([sys.executable, __file__, *options], env=env, check=True)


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


def _fingerprint() -> str:
    """Of the schema, and of how the history is played."""
    sources = [HERE / "history.py"]
    for package in ("legion", "roster", "matches", "league"):
        sources += sorted((HERE.parent / package).glob("**/migrations/0*.py"))
    lines = (line for path in sources for line in path.read_bytes().splitlines())
    code = b"".join(line for line in lines if not line.startswith(b"#"))
    return hashlib.sha256(code).hexdigest()[:12]


def main() -> int:
    parser = argparse.ArgumentParser(description="Build a league with a long history.")
    parser.add_argument("--wrestlers", type=int, choices=SIZES, required=True)
    parser.add_argument("--seasons", type=int, choices=range(1, 51), default=SEASONS, metavar="N")
    parser.add_argument("--data", required=True, metavar="DIR")
    args = parser.parse_args()
    DataFolder.choose(args.data).activate()

    import django

    django.setup()
    from history import play_history

    from legion.serving.database import prepare_database
    from roster.accounts.models import Handler

    prepare_database(demo=False)
    if Handler.objects.exists():
        sys.exit("That already holds a league. Choose an empty folder or database.")
    play_history(args.wrestlers, args.seasons)
    return 0


if __name__ == "__main__":
    sys.exit(main())
