"""What a backup says about itself. Imports no Django."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, Self, TypeVar

from legion.engine.errors import RuleError, UnreadableError

FORMAT = 1

T = TypeVar("T")


class Kind(StrEnum):
    MANUAL = "manual"
    DAILY = "daily"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"
    DOWNLOAD = "download"
    """The only kind that leaves anything out."""

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: int
    last_id: int
    """The highest ever given out. The log and the ledger name rows by id, so none is reused."""


@dataclass(frozen=True)
class Manifest:
    release: str
    kind: Kind
    taken_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    checksums: dict[str, str]
    """The SHA-256 of every other file in the backup."""

    def to_json(self) -> bytes:
        fields = {"format": FORMAT, **asdict(self), "taken_at": self.taken_at.isoformat()}
        return json.dumps(fields, indent=1).encode()

    @classmethod
    def from_json(cls, text: bytes) -> Self:
        try:
            fields = json.loads(text)
            if _a(int, fields["format"]) > FORMAT:
                raise from_a_newer_release(_a(str, fields["release"]))
            return cls(
                release=_a(str, fields["release"]),
                kind=Kind(fields["kind"]),
                taken_at=datetime.fromisoformat(fields["taken_at"]),
                migrations=[(_a(str, app), _a(str, name)) for app, name in fields["migrations"]],
                tables={name: _table(table) for name, table in fields["tables"].items()},
                checksums=_a(dict, fields["checksums"]),
            )
        except RuleError:
            raise
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise UnreadableError("The backup is damaged: its manifest can't be read.") from None


def from_a_newer_release(release: str) -> RuleError:
    return RuleError(
        f"This backup is from a newer release of Legion ({release:.40}). Upgrade to restore it."
    )


def _table(fields: dict[str, Any]) -> Table:
    columns = [_a(str, column) for column in fields["columns"]]
    if not 0 <= _a(int, fields["last_id"]) < 2**63:
        raise ValueError
    return Table(columns, _a(int, fields["rows"]), fields["last_id"])


def _a(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError
    return value
