"""The copies in a place off the server, which other leagues may share. Imports no Django."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from legion.engine.errors import RuleError, UnreadableError
from legion.ops.backups.archive import Backup
from legion.ops.backups.manifest import Kind
from legion.ops.backups.places import Place

MOST_COPIES = {Kind.DAILY: 14, Kind.BEFORE_UPGRADE: 3, Kind.BEFORE_RESTORE: 3}

_NAME = re.compile(rf"legion-(\d{{8}}T\d{{6}}Z)-({'|'.join(MOST_COPIES)})-([0-9a-f]{{12}})\.zip")


@dataclass(frozen=True, order=True)
class Copy:
    taken_at: datetime
    kind: Kind
    league: str
    name: str
    size: int

    def __str__(self) -> str:
        return f"{self.name} ({self.size / 2**20:,.1f} MB)"


def copies_in(place: Place) -> list[Copy]:
    """Newest first. A file under any other name is neither listed nor ever deleted."""
    found = []
    for name, size in place.sizes().items():
        if named := _NAME.fullmatch(name):
            with suppress(ValueError):
                taken_at = datetime.fromisoformat(named[1]).astimezone(UTC)
                found.append(Copy(taken_at, Kind(named[2]), named[3], name, size))
    return sorted(found, reverse=True)


def choose_copy(place: Place, name: str | None) -> Copy:
    """With no name, the newest. It never guesses between leagues: one may be a fresh install."""
    copies = [copy for copy in copies_in(place) if name in (None, copy.name)]
    if not copies:
        raise UnreadableError("It has no copy of that name." if name else "It has no copies.")
    newest = {copy.league: copy for copy in reversed(copies)}
    if len(newest) > 1:
        choices = map(str, sorted(newest.values(), reverse=True))
        raise RuleError(["It has several leagues. Name one of their newest copies:", *choices])
    return copies[0]


def make_copy(place: Place, path: Path) -> bool:
    """Of an automatic backup, unless it holds no league. Old copies go once it is read back."""
    with path.open("rb") as file:
        backup = Backup(file)
        backup.verify()
        if not (league := _league_in(backup)):
            return False
        file.seek(0)
        expected = hashlib.file_digest(file, "sha256")
    name, found = f"{path.stem}-{league}.zip", hashlib.sha256()
    place.put(name, path)
    for piece in place.read(name):
        found.update(piece)
    if found.digest() != expected.digest():
        place.delete(name)
        raise OSError("The copy was different when it was read back")
    kind = backup.manifest.kind
    alike = [copy for copy in copies_in(place) if (copy.league, copy.kind) == (league, kind)]
    for copy in alike[MOST_COPIES[kind] :]:
        if copy.name != name:
            place.delete(copy.name)
    return True


def _league_in(backup: Backup) -> str | None:
    """A mark of the microsecond of its founding, which no restore changes. The demo has none.

    It comes from the file, since a backup from before a restore may be another league's.
    """
    tables = backup.manifest.tables
    filled = {name for name, table in tables.items() if table.rows}
    if "roster_handler" not in filled or "ops_demomark" in filled:
        return None
    pk, joined_at = map(tables["roster_handler"].columns.index, ("id", "joined_at"))
    founder = min(backup.rows("roster_handler"), key=lambda row: row[pk])
    return hashlib.sha256(founder[joined_at].encode()).hexdigest()[:12]
