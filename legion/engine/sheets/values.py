"""The one value of each label, where a post may give none or several."""

from typing import NamedTuple, TypeVar

from legion.engine.sheets.escapes import literal, quoted
from legion.engine.sheets.figures import figure_in, is_only_a_figure
from legion.engine.sheets.keywords import NO_FIELD, is_ring_name, misspelt_label
from legion.engine.sheets.labels import Field
from legion.engine.sheets.layout import Layout, unknown_label
from legion.engine.sheets.sheet import Remarks

_Value = TypeVar("_Value", int, str)
_BLANKS = ("", "-", "–", "—", "?", "n/a", "na", "none", "tbd", "default", "auto")
_YES, _NO = ("yes", "y", "true", "1"), ("no", "n", "false", "0", "not yet", "never", *_BLANKS)
_MOST_LABELS_COMPARED = 50


class Figure(NamedTuple):
    number: int
    line: int


class Values:
    def __init__(self, layout: Layout, remarks: Remarks) -> None:
        self._layout = layout
        self._remarks = remarks

    def text(self, kind: str, title: str) -> tuple[str, int] | None:
        """A required value and its line."""
        given = [(found, literal(found.value)) for found in self._layout.of(kind) if found.value]
        if not given:
            self.report_missing(kind, title)
            return None
        found, value = self._agreed(given, title)
        return value, found.line

    def figure(self, kind: str, title: str, *, required: bool = False) -> Figure | None:
        given: list[tuple[Field, int]] = []
        unread: list[Field] = []
        for found in self._layout.of(kind):
            if (number := figure_in(found.value)) is not None:
                given.append((found, number))
            elif found.value.lower() not in _BLANKS:
                unread.append(found)
            else:
                self._remarks.use(found)
        for found in unread:
            self._report_unread(found, title, given=bool(given), required=required)
        if given:
            found, number = self._agreed(given, title)
            return Figure(number, found.line)
        if required and not unread:
            self.report_missing(kind, title)
        elif not unread and kind in ("hp", "points") and (slip := self._misspelt(kind)):
            self._remarks.warn(*slip)
        return None

    def is_stated(self, kind: str) -> bool:
        return any(
            found.firm and found.value.lower() not in _BLANKS for found in self._layout.of(kind)
        )

    def yes(self, kind: str) -> bool:
        answers: list[tuple[Field, str]] = []
        for found in self._layout.of(kind):
            answer = found.value.lower().partition("(")[0].strip(" .!")
            if answer in _YES or (answer and answer in _NO):
                if "(" not in found.value:
                    self._remarks.use(found)
                answers.append((found, "yes" if answer in _YES else "no"))
            elif found.firm and answer:
                message = f"{found.label} should be yes or no; {quoted(found.value)} was left out."
                self._remarks.warn(found.line, message)
        return bool(answers) and self._agreed(answers, "Champion")[1] == "yes"

    def report_missing(self, kind: str, title: str) -> None:
        if blank := self._layout.of(kind):
            self._remarks.problem(blank[0].line, f"{title} is empty.")
        elif slip := self._misspelt(kind):
            self._remarks.problem(slip[0], f"{title} is missing. {slip[1]}")
        else:
            label = title.removeprefix("The ")
            label = label[0].upper() + label[1:]
            self._remarks.problem(None, f"{title} is missing. Add a line that starts “{label}:”.")

    def _report_unread(self, found: Field, title: str, *, given: bool, required: bool) -> None:
        has_digits = any(character.isdecimal() for character in found.value)
        # "Speed: is it worth having?" and "Level - no idea" are talk about the sheet.
        if not (has_digits and found.firm) and (given or not (required or found.firm)):
            return
        huge = found.value.lstrip("+-").isdecimal()
        reason = "that is far too large" if huge else "it must be one whole number"
        message = f"{title} is {quoted(found.value)}; {reason}."
        if given or found.kind in ("DEF", "level", "highest_level", "cups"):
            self._remarks.warn(found.line, f"{message} It was left out.")
        else:
            self._remarks.problem(found.line, message)

    def _agreed(self, given: list[tuple[Field, _Value]], title: str) -> tuple[Field, _Value]:
        best, value = max(given, key=lambda pair: _standing(pair[0]))
        for other, its_value in given:
            if str(its_value).casefold() == str(value).casefold():
                if other.kind in ("name", "finisher") or is_only_a_figure(other.value):
                    self._remarks.use(other)
                continue
            clash = (
                f"{title} is {quoted(str(its_value))} here, but {quoted(str(value))} on line "
                f"{best.line}"
            )
            if _standing(other) < _standing(best):
                self._remarks.warn(other.line, f"{clash}, which is the one that was read.")
            else:
                self._remarks.problem(other.line, f"{clash}. Keep one of them.")
        return best, value

    def _misspelt(self, kind: str) -> tuple[int, str] | None:
        bodies = (line for found in self._layout.fields for line in found.body)
        unknown = (found.whole for found in self._layout.of(*NO_FIELD) if not found.usual)
        lines = [*self._layout.loose, *unknown, *bodies]
        labels = [(line, label) for line in lines if (label := unknown_label(line))]
        for line, label in labels[:_MOST_LABELS_COMPARED]:
            if (near := misspelt_label(label)) and near[0] == kind:
                meant = near[1].upper() if len(near[1]) <= 3 else near[1].title()
                return line.number, f"{quoted(label)} is not a label. Did you mean “{meant}”?"
        return None


def _standing(found: Field) -> tuple[bool, ...]:
    """Which of two clashing values is surely the sheet's: "Ring name:" outranks "Name:"."""
    is_name = found.kind == "name"
    return (
        not found.afterthought,
        found.usual or is_name,
        found.firm or not (is_name or found.kind == "finisher"),
        is_name and is_ring_name(found.label),
        found.usual,
    )
