"""Finding a sheet's strategy list, and holding it to the rules."""

from collections.abc import Set
from dataclasses import replace
from itertools import pairwise

from legion.engine import legality
from legion.engine.moves import MOVE_LEVELS, Move
from legion.engine.sheets.agreement import check_agreement
from legion.engine.sheets.entries import Entry
from legion.engine.sheets.escapes import quoted
from legion.engine.sheets.labels import Field
from legion.engine.sheets.layout import Layout
from legion.engine.sheets.lines import Line
from legion.engine.sheets.lists import MOST_ENTRIES, ListReader
from legion.engine.sheets.naming import Choice, MoveNames
from legion.engine.sheets.numbering import unmarked
from legion.engine.sheets.sheet import Remarks
from legion.engine.sheets.spelling import find_move, move_key

_MOST_LISTS = 20


def strategy_of(layout: Layout, remarks: Remarks) -> list[Choice] | None:
    """Each entry with its move, or None if the sheet has no strategy list."""
    lists = layout.of("strategy", "moves", "level_list")
    if len(lists) > _MOST_LISTS:
        message = f"There are {len(lists):,} lists of moves; the limit is {_MOST_LISTS}."
        remarks.problem(lists[_MOST_LISTS].line, message)
        return []
    main = _main_list(layout, remarks)
    if main is None:
        return None
    others = [found for found in lists if found is not main and found.kind != "strategy"]
    # Each list helps to read the other: a name given a level in one is known in both.
    drafts = [entry for found in others for entry in _draft(found) if found.level]
    drafts += [entry for entry in _draft(main) if entry.level is not None or entry.renames]
    entries = ListReader(main, _own_names(drafts), remarks).entries()
    if len(entries) > MOST_ENTRIES:
        remarks.problem(
            main.line,
            f"The strategy list has more than {MOST_ENTRIES} entries; it needs "
            f"{legality.MIN_LIST} to {legality.MAX_LIST}.",
        )
        return []
    entries = in_numbered_order(entries, remarks)
    listed, levels = _listed_moves(others, _own_names(entries), remarks)
    names = MoveNames(entries, listed, remarks)
    choices = [names.choose(entry) for entry in entries]
    if strays := {one.line for one in listed if not any(one.keys & c.keys for c in choices)}:
        lines = (line for found in others for line in (found.whole, *found.body))
        remarks.lines_left += [line for line in lines if line.number in strays]
    _check_rules(choices, main.line, remarks)
    if entries and listed:
        check_agreement(choices, [names.choose(entry) for entry in listed], levels, remarks)
    return choices


def _draft(found: Field) -> list[Entry]:
    return ListReader(found, set(), Remarks()).entries()


def _own_names(entries: list[Entry]) -> set[str]:
    return {move_key(entry.name) for entry in entries if not find_move(entry.name)}


def _has_moves(entries: list[Entry]) -> bool:
    return any(entry.level or entry.renames or find_move(entry.name) for entry in entries)


def _main_list(layout: Layout, remarks: Remarks) -> Field | None:
    for kind, usual in (("strategy", True), ("moves", True), ("strategy", False)):
        drafts = [(found, _draft(found)) for found in layout.of(kind) if found.usual == usual]
        if real := [(found, entries) for found, entries in drafts if _has_moves(entries)]:
            first, entries = real[0]
            for other, others in real[1:] if usual else ():
                if [entry.keys for entry in others] != [entry.keys for entry in entries]:
                    message = f"This is a second strategy list, unlike that on line {first.line}."
                    remarks.problem(other.line, f"{message} Keep one of them.")
            if kind == "moves":
                message = f"No list is headed Strategy, so {quoted(first.label)} was read as that."
                remarks.warn(first.line, message)
            return first
    empty = (found for found in layout.of("strategy") if found.usual)
    return next(empty, None) or _unheaded_list(layout, remarks)


def _unheaded_list(layout: Layout, remarks: Remarks) -> Field | None:
    for lines in (layout.loose, *(found.body for found in layout.of("level_list")[-1:])):
        start = next((i for i, line in enumerate(lines) if _is_first_entry(line)), len(lines))
        if body := lines[start:]:
            found = Field("strategy", "", body[0].number, "", False, body=body)
            entries = _draft(found)
            if len(entries) > legality.MIN_LIST / 2 and _has_moves(entries):
                del lines[start:]
                found.whole = Line(found.line, "", start=body[0].start, end=body[0].start)
                layout.fields.append(found)
                remarks.warn(found.line, "This list has no heading; it was read as the strategy.")
                return found
    return None


def _is_first_entry(line: Line) -> bool:
    return "1" in line.text[:4] and unmarked(line.text, bare_numbers=False).number == 1


def in_numbered_order(entries: list[Entry], remarks: Remarks) -> list[Entry]:
    numbers = [entry.number for entry in entries if entry.number is not None]
    # Markdown numbers a list by itself, so every entry may be typed as "1."
    if len(numbers) < len(entries) or len(set(numbers)) < 2:
        return entries
    for index, (before, number) in enumerate(pairwise(numbers), start=1):
        if number == before + 1:
            continue
        jump = f"The numbering goes from {before} to {number}"
        if sorted(numbers) == list(range(1, len(numbers) + 1)):
            remarks.warn(entries[index].line, f"{jump}; the moves were put in number order.")
            return sorted(entries, key=lambda entry: entry.number or 0)
        remarks.warn(entries[index].line, f"{jump}; the moves were read in the order written.")
        break
    return entries


def _listed_moves(
    lists: list[Field], own_names: Set[str], remarks: Remarks
) -> tuple[list[Entry], set[int | None]]:
    listed: list[Entry] = []
    levels: set[int | None] = set()
    for found in lists:
        entries = ListReader(found, own_names, remarks).entries()
        named = _has_moves(entries) or any(entry.keys & own_names for entry in entries)
        if entries and not (named and found.level in (None, *MOVE_LEVELS)):
            remarks.lines_left += [found.whole, *found.body]
        if not named and (found.level not in MOVE_LEVELS or not found.firm):
            continue
        if found.level is not None and found.level not in MOVE_LEVELS:
            remarks.problem(found.line, f"There is no level {found.level}; levels go from 1 to 5.")
            continue
        levels.add(found.level)
        for entry in entries:
            if found.level and entry.level not in (None, found.level):
                message = f"{quoted(entry.typed)} is in the LEVEL {found.level} list."
                remarks.problem(entry.line, f"{message} Which level is it?")
            listed.append(replace(entry, level=entry.level or found.level))
    return listed, levels


def _check_rules(choices: list[Choice], line: int, remarks: Remarks) -> None:
    # An entry that couldn't be read keeps its place, so that the rest are judged fairly.
    moves = [choice.move or _stand_in(choice.entry) for choice in choices]
    sure = {choice.move for choice in choices if choice.move}
    doubtful = any(choice.move is None for choice in choices)
    doubtful = _check_one_name_each(choices, remarks) or doubtful
    count_may_be_right = doubtful and len(sure) <= legality.MOVES_KNOWN <= len(set(moves))
    length_is_wrong = not legality.MIN_LIST <= len(moves) <= legality.MAX_LIST
    for index, finding in enumerate(legality.strategy_problems(moves)):
        if finding.entry is not None:
            remarks.problem(choices[finding.entry].entry.line, finding.message)
        elif not count_may_be_right or (length_is_wrong and index == 0):
            remarks.problem(line, finding.message)
    for finding in legality.strategy_warnings(moves):
        remarks.warn(choices[finding.entry or 0].entry.line, finding.message)


def _stand_in(entry: Entry) -> Move:
    return Move(quoted(entry.typed), min(MOVE_LEVELS))


def _check_one_name_each(choices: list[Choice], remarks: Remarks) -> bool:
    """Reports a catalogue move that goes by two names, and says whether there was one."""
    first: dict[Move, Choice] = {}
    found = False
    for choice in choices:
        if choice.original and choice.move:
            earlier = first.setdefault(choice.original, choice)
            if earlier.move and earlier.move != choice.move:
                found = True
                remarks.problem(
                    choice.entry.line,
                    f"{quoted(choice.move.name)} and {quoted(earlier.move.name)} on line "
                    f"{earlier.entry.line} are both the {choice.original.name}. That is one "
                    "move, so give it one name.",
                )
    return found
