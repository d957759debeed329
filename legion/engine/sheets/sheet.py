"""What reading a sheet gives."""

from dataclasses import dataclass, field
from typing import NamedTuple

from legion.engine.moves import Attribute, Move
from legion.engine.sheets.labels import Field
from legion.engine.sheets.lines import Line
from legion.engine.wrestler import Wrestler

MAX_REMARKS = 50


@dataclass(frozen=True, slots=True)
class Remark:
    """A problem or a warning. Something that is missing has no line."""

    line: int | None
    message: str

    def __str__(self) -> str:
        return self.message if self.line is None else f"Line {self.line}: {self.message}"


@dataclass(frozen=True, slots=True)
class Sheet:
    """A wrestler, or the reasons why not, with whatever could be read either way.

    `hp`, `points`, `level` and `cups` are None where the sheet doesn't state them.
    """

    wrestler: Wrestler | None = None
    problems: tuple[Remark, ...] = ()
    warnings: tuple[Remark, ...] = ()
    name: str = ""
    hp: int | None = None
    points: int | None = None
    attributes: dict[Attribute, int] = field(default_factory=dict)
    finisher: str = ""
    strategy: tuple[Move, ...] = ()
    unresolved: tuple[str, ...] = ()
    profile: dict[str, str] = field(default_factory=dict)
    level: int | None = None
    cups: int | None = None
    unused: tuple[Remark, ...] = ()
    """Whatever went into no field, as it was typed. It may be private."""
    notes: tuple[Remark, ...] = ()
    """What became of marks, and of facts that have no field. The ring is none the worse."""


class StrategyList(NamedTuple):
    """The entries that could be read. The list is legal if there are no problems."""

    moves: tuple[Move, ...]
    problems: tuple[Remark, ...]
    warnings: tuple[Remark, ...]


class Remarks:
    """Collects what there is to say about one sheet."""

    def __init__(self) -> None:
        self._problems: list[Remark] = []
        self._warnings: list[Remark] = []
        self._used: set[Field] = set()
        self.notes: list[Remark] = []
        self.lines_left: list[Line] = []
        """Lines of a field that was used, which weren't."""

    def use(self, found: Field) -> None:
        self._used.add(found)

    def has_used(self, found: Field) -> bool:
        return found in self._used

    def problem(self, line: int | None, message: str) -> None:
        self._problems.append(Remark(line, message))

    def warn(self, line: int | None, message: str) -> None:
        self._warnings.append(Remark(line, message))

    @property
    def problems(self) -> tuple[Remark, ...]:
        return _in_order(self._problems, "problems")

    @property
    def warnings(self) -> tuple[Remark, ...]:
        return _in_order(self._warnings, "warnings")


def _in_order(remarks: list[Remark], kind: str) -> tuple[Remark, ...]:
    ordered = sorted(dict.fromkeys(remarks), key=lambda remark: remark.line or 0)
    if (more := len(ordered) - MAX_REMARKS) > 1:
        ordered[MAX_REMARKS:] = [Remark(None, f"There are {more:,} more {kind}.")]
    return tuple(ordered)
