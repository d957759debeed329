"""Reading a sheet into a wrestler, or into every reason why it isn't one."""

import re

from legion.engine import legality
from legion.engine.decoding import decode
from legion.engine.errors import UnreadableError
from legion.engine.house.rules import NO_HOUSE_RULES, HouseRules
from legion.engine.moves import ATTRIBUTES, Attribute
from legion.engine.phrases import series
from legion.engine.progression import TOP_LEVEL, Scale, points_at
from legion.engine.sheets.corner import corner_of, warn_of_unused_orders
from legion.engine.sheets.escapes import literal, quoted
from legion.engine.sheets.labels import Field
from legion.engine.sheets.layout import ESSENTIALS, Layout, lay_out
from legion.engine.sheets.lines import Line, plain_lines, source_of
from legion.engine.sheets.marks import Marks
from legion.engine.sheets.profile import profile_of
from legion.engine.sheets.sheet import Remark, Remarks, Sheet, StrategyList
from legion.engine.sheets.splitting import later_sheets
from legion.engine.sheets.strategy import strategy_of
from legion.engine.sheets.unused import unused_of
from legion.engine.sheets.values import Figure, Values
from legion.engine.wrestler import Wrestler, defence_of

MAX_SHEET_BYTES = 256 * 1024
_TOO_LARGE = f"This is over {MAX_SHEET_BYTES // 1024} kB, which is the limit for a sheet."
_USUAL_SCALE = Scale()
_DESCRIBED = re.compile(r"(.{1,120}?)(?:(?: [-–—] |: )(.+)| \((.{30,})\))")


def read_sheet(
    source: str | bytes,
    *,
    scale: Scale = _USUAL_SCALE,
    first_line: int = 1,
    house: HouseRules = NO_HOUSE_RULES,
) -> Sheet:
    """Raises UnreadableError if the source is too large or isn't text, and for nothing else.

    The wrestler's corner has what `house` looks at. Standing orders that it ignores get a warning.
    """
    if _is_too_large(source):
        raise UnreadableError(_TOO_LARGE)
    text = decode(source) if isinstance(source, bytes) else source
    layout = lay_out(plain_lines(text, first_line))
    marks = Marks(source_of(text))
    if starts := later_sheets(layout):
        message = f"Another sheet starts here; there are {len(starts) + 1:,}. Give one at a time."
        unused = Remark(first_line, marks.prose(0, len(marks.source)))
        return Sheet(problems=(Remark(starts[0], message),), unused=(unused,))
    remarks = Remarks()
    for doubt in layout.doubts:
        remarks.warn(doubt.line, doubt.message)
    _part_finisher(layout, remarks)
    profile = profile_of(layout, marks, remarks)
    choices = strategy_of(layout, remarks)
    if choices is None and not layout.of(*ESSENTIALS):
        message = (
            "There is no sheet here. A sheet has lines for Name:, STR:, SPD:, AGY: and "
            "Finisher:, and a Strategy List: of moves."
        )
        return Sheet(
            problems=(Remark(None, message),),
            warnings=remarks.warnings,
            profile=profile,
            unused=unused_of(layout, marks, remarks, first_line),
            notes=_notes(marks, remarks),
        )
    values = Values(layout, remarks)
    if choices is None:
        values.report_missing("strategy", "The strategy list")
    name = _name(values, "name", "The name", remarks)
    finisher = _name(values, "finisher", "The finisher", remarks)
    _warn_of_borrowed_lines(layout, remarks)
    hp = values.figure("hp", "HP")
    points = values.figure("points", "Points")
    level = _level(values, remarks)
    cups = values.figure("cups", "Cups")
    if cups and cups.number < 0:
        remarks.problem(cups.line, f"Cups is {cups.number}; it can't be less than 0.")
    champion = values.yes("champion") or bool(cups and cups.number > 0)
    allowance = _allowance(values, hp, points, level, scale, remarks)
    attributes = _attributes(values, allowance, remarks)
    strategy = tuple(choice.move for choice in choices or () if choice.move)
    full_hp = hp.number if hp else scale.starting_hp
    reached = max(level.number if level else 1, scale.level_at(full_hp), _level_with(attributes))
    corner = corner_of(layout, choices or (), profile, reached, house, remarks)
    wrestler = None
    if not remarks.problems:
        strength, speed, agility = attributes.values()
        wrestler = Wrestler(
            name, full_hp, strength, speed, agility, finisher, strategy, champion, corner
        )
    return Sheet(
        wrestler=wrestler,
        problems=remarks.problems,
        warnings=remarks.warnings,
        name=name,
        hp=hp.number if hp else None,
        points=points.number if points else None,
        attributes=attributes,
        finisher=finisher,
        strategy=strategy,
        unresolved=tuple(choice.entry.typed for choice in choices or () if not choice.move),
        profile=profile,
        level=level.number if level else None,
        cups=cups.number if cups else None,
        unused=unused_of(layout, marks, remarks, first_line),
        notes=_notes(marks, remarks),
    )


def read_strategy(text: str, *, first_line: int = 1) -> StrategyList:
    """Reads a strategy list by itself, with or without a heading and LEVEL lists."""
    if _is_too_large(text):
        return StrategyList((), (Remark(None, _TOO_LARGE),), ())
    lines = plain_lines(text, first_line)
    layout = lay_out(lines)
    if not layout.of("strategy"):
        layout = lay_out([Line(lines[0].number if lines else first_line, "Strategy:"), *lines])
    remarks = Remarks()
    moves = tuple(choice.move for choice in strategy_of(layout, remarks) or () if choice.move)
    warn_of_unused_orders(layout, NO_HOUSE_RULES, remarks)
    return StrategyList(moves, remarks.problems, remarks.warnings)


def _is_too_large(source: str | bytes) -> bool:
    if isinstance(source, str) and len(source) <= MAX_SHEET_BYTES:
        source = source.encode(errors="replace")
    return len(source) > MAX_SHEET_BYTES


def _notes(marks: Marks, remarks: Remarks) -> tuple[Remark, ...]:
    if not marks.dropped:
        return tuple(remarks.notes)
    message = f"Some formatting was dropped: {series(sorted(marks.dropped))}."
    return (*remarks.notes, Remark(None, f"{message} Only prose, such as a promo, keeps its own."))


def _part_finisher(layout: Layout, remarks: Remarks) -> None:
    """Finisher: Lights Out - A lariat. A name may have a dash, so a legal one is left whole."""
    for found in layout.of("finisher")[:1]:
        if not (parts := _DESCRIBED.fullmatch(found.value)):
            continue
        name, words = parts[1], parts[2] or parts[3]
        if found.usual and len(literal(found.value)) <= legality.MAX_NAME_LENGTH:
            if " " in words:
                message = f"All of {quoted(found.value)} is the finisher's name."
                advice = "A description goes under “Finisher Description”."
                remarks.notes.append(Remark(found.line, f"{message} {advice}"))
            continue
        found.value = name
        described = Field("finisher_description", found.label, found.line, words, True)
        layout.fields.insert(layout.fields.index(found) + 1, described)


def _name(values: Values, kind: str, title: str, remarks: Remarks) -> str:
    name, line = values.text(kind, title) or ("", None)
    if line is not None and (problem := legality.name_problem(name, title)):
        remarks.problem(line, problem)
    return name


def _warn_of_borrowed_lines(layout: Layout, remarks: Remarks) -> None:
    """Where other values stand beside their labels, the line below a blank one may be chatter."""
    if all(found.line != found.label_line for found in layout.of("name", "finisher", *ATTRIBUTES)):
        return
    for found in layout.of("name", "finisher"):
        if found.line != found.label_line:
            remarks.warn(
                found.label_line,
                f"Nothing follows {quoted(found.label)}, so {quoted(literal(found.value))} "
                f"on line {found.line} was read as the {found.kind}.",
            )


def _level(values: Values, remarks: Remarks) -> Figure | None:
    level = values.figure("highest_level", "The highest level") or values.figure("level", "Level")
    if level and not 1 <= level.number <= TOP_LEVEL:
        message = f"The wrestler's level is {level.number}; it must be from 1 to {TOP_LEVEL}."
        remarks.problem(level.line, message)
    return level


def _level_with(attributes: dict[Attribute, int]) -> int:
    """The highest level whose points have been spent. A tidied sheet states only the points."""
    spent = sum(attributes.values())
    return max((one for one in range(1, TOP_LEVEL + 1) if points_at(one) <= spent), default=1)


def _allowance(
    values: Values,
    hp: Figure | None,
    points: Figure | None,
    level: Figure | None,
    scale: Scale,
    remarks: Remarks,
) -> int | None:
    """What the attributes must add up to, or None if that hangs on a faulty line."""
    faults = list(legality.hp_problems(hp.number)) if hp else []
    for fault in faults:
        remarks.problem(hp.line if hp else None, fault.message)
    if points:
        return points.number
    if faults or values.is_stated("points") or (not hp and values.is_stated("hp")):
        return None
    reached = scale.level_at(hp.number) if hp else 1
    if level is None:
        return points_at(reached)
    if not 1 <= level.number <= TOP_LEVEL:
        return None
    if hp and level.number < reached:
        message = f"{hp.number} HP is level {reached}, not {level.number}, and earns its points."
        remarks.warn(level.line, message)
    return points_at(max(level.number, reached))


def _attributes(values: Values, allowance: int | None, remarks: Remarks) -> dict[Attribute, int]:
    lines: dict[str, int] = {}
    attributes: dict[Attribute, int] = {}
    for name in ATTRIBUTES:
        if figure := values.figure(name, name, required=True):
            attributes[name], lines[name] = figure
    findings = list(legality.attribute_problems(attributes))
    if len(attributes) == len(ATTRIBUTES):
        defence = defence_of(attributes.values())
        if (stated := values.figure("DEF", "DEF")) and stated.number != defence:
            remarks.warn(
                stated.line,
                f"DEF is {defence}, not {stated.number}: the two lowest attributes, added, halved "
                "and rounded down.",
            )
        if allowance is not None:
            findings += legality.points_problems(attributes, allowance)
    for finding in findings:
        remarks.problem(lines.get(finding.part, min(lines.values())), finding.message)
    return attributes
