"""The parts of a sheet that only house rules look at."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from legion.engine import legality
from legion.engine.errors import RuleError
from legion.engine.house.cases import list_key, read_case
from legion.engine.house.corner import (
    MAIN_LIST,
    MAX_CASES,
    MAX_LIST_NAME_LENGTH,
    MAX_OTHER_LISTS,
    Alignment,
    CardPreferences,
    Corner,
    Discard,
    Fouls,
    NamedList,
    Orders,
)
from legion.engine.house.legality import orders_problems, preference_problems
from legion.engine.house.rules import HouseRules
from legion.engine.moves import Move
from legion.engine.phrases import either
from legion.engine.sheets.entries import Entry
from legion.engine.sheets.escapes import literal, quoted
from legion.engine.sheets.keywords import label_key
from legion.engine.sheets.labels import Field
from legion.engine.sheets.layout import Layout
from legion.engine.sheets.lists import ListReader
from legion.engine.sheets.naming import Choice
from legion.engine.sheets.sheet import Remarks
from legion.engine.sheets.strategy import in_numbered_order

Word = TypeVar("Word", Fouls, Discard)

_PREFERENCES = ("fouls", "spare", "discards")
_NOBODY = re.compile(r"\W*(?:no|none|nobody|no[- ]one|n/?a|nil|nope|tba|tbd)?\W*(?:\(.*)?", re.I)
_OTHER_WORDS = {"hairhair": "hair", "leavering": "leavethering"}


def corner_of(
    layout: Layout,
    main: Sequence[Choice],
    profile: Mapping[str, str],
    level: int,
    house: HouseRules,
    remarks: Remarks,
) -> Corner:
    """As much as `house` looks at, with a warning for standing orders that it doesn't."""
    warn_of_unused_orders(layout, house, remarks)
    side = profile.get("alignment", Alignment.TWEENER) if house.cards or house.arena else None
    if side and side not in tuple(Alignment):
        message = f"{quoted(side)} isn't face, heel or tweener, so it was read as a tweener."
        remarks.warn(layout.of("alignment")[0].line, message)
    return Corner(
        alignment=next((one for one in Alignment if one == side), Alignment.TWEENER),
        manager=bool(house.cards) and not _NOBODY.fullmatch(profile.get("manager", "")),
        level=level if house.stamina else None,
        cards=_preferences(layout, remarks) if house.cards else CardPreferences(),
        orders=_orders(layout, main, remarks) if house.orders else Orders(),
    )


def warn_of_unused_orders(layout: Layout, house: HouseRules, remarks: Remarks) -> None:
    if not house.orders:
        for found in layout.of("other_list"):
            message = f"The list {quoted(found.label)} was left out"
            remarks.warn(found.line, f"{message}: conditional orders aren't taken here.")
        for found in layout.of("case")[:1]:
            message = "The case: lines were left out: conditional orders aren't taken here."
            remarks.warn(found.line, message)
    if not house.cards:
        for found in layout.of(*_PREFERENCES):
            message = f"{quoted(found.label)} was left out: card preferences aren't taken here."
            remarks.warn(found.line, message)


def _orders(layout: Layout, main: Sequence[Choice], remarks: Remarks) -> Orders:
    headings, lines = layout.of("other_list"), layout.of("case")
    for fields, most, what in (
        (headings, MAX_OTHER_LISTS, "lists besides the main one"),
        (lines, MAX_CASES, "case: lines"),
    ):
        if len(fields) > most:
            message = f"There are {len(fields):,} {what}; the limit is {most}."
            remarks.problem(fields[most].line, message)
            return Orders()
    names = _list_names(headings, remarks)
    cases = []
    for line in lines:
        try:
            cases.append(read_case(literal(line.value), names))
        except RuleError as error:
            remarks.problem(line.line, str(error))
    if not (main and all(choice.move for choice in main)):
        return Orders()
    lists = [NamedList(found.label, _other_list(found, main, remarks)) for found in headings]
    orders = Orders(tuple(lists), tuple(map(str, cases)))
    if remarks.problems:
        return orders
    for line in lines:
        remarks.use(line)
    for finding in orders_problems(orders, [choice.move for choice in main if choice.move]):
        place = (headings if finding.part == "lists" else lines)[finding.entry or 0]
        remarks.problem(place.line, finding.message)
    for found in headings:
        if found.label not in {case.list_name for case in cases}:
            remarks.warn(found.line, f"No case: line uses the list {quoted(found.label)}.")
    return orders


def _list_names(headings: Sequence[Field], remarks: Remarks) -> list[str]:
    names = [MAIN_LIST]
    for found in headings:
        if len(found.label) > MAX_LIST_NAME_LENGTH:
            message = f"A list's name can have {MAX_LIST_NAME_LENGTH} characters at most."
            remarks.problem(found.line, message)
        elif list_key(found.label) in map(list_key, names):
            remarks.problem(found.line, f"Two lists are called {quoted(found.label)}.")
        names.append(found.label)
    return names


def _other_list(found: Field, main: Sequence[Choice], remarks: Remarks) -> tuple[Move, ...]:
    """Its moves are the main list's, so none needs its level or its brackets again."""
    known = {key for choice in main for key in choice.keys}
    entries = in_numbered_order(ListReader(found, known, remarks).entries(), remarks)
    matched = [_on_the_main_list(entry, main, remarks) for entry in entries]
    moves = tuple(move for move in matched if move)
    if len(moves) == len(entries):
        for finding in legality.strategy_problems(moves):
            if finding.entry is not None:
                remarks.problem(entries[finding.entry].line, finding.message)
    return moves


def _on_the_main_list(entry: Entry, main: Sequence[Choice], remarks: Remarks) -> Move | None:
    alike = {one.move for one in main if one.move and entry.keys & one.keys}
    alike = {move for move in alike if entry.level in (None, move.level)}
    named = {move for move in alike if move.name == entry.name} or alike
    moves = sorted(named, key=lambda move: (move.level, move.name))
    if not moves:
        remarks.problem(entry.line, f"{quoted(entry.typed)} isn't on the main list.")
        return None
    if len(moves) > 1:
        message = f"{quoted(entry.name)} was read as level {moves[0].level}."
        remarks.warn(entry.line, f"{message} Write its level after it to say which.")
    return moves[0]


def _preferences(layout: Layout, remarks: Remarks) -> CardPreferences:
    given: dict[str, Field] = {}
    for found in layout.of(*_PREFERENCES):
        if (first := given.setdefault(found.kind, found)).value != found.value:
            remarks.problem(found.line, f"{quoted(found.label)} was given on line {first.line}.")
    given = {kind: found for kind, found in given.items() if found.value}
    for found in given.values():
        remarks.use(found)
    fouls, spare, discards = (given.get(kind) for kind in _PREFERENCES)
    wanted = (
        [_word(one, Discard, discards, remarks) for one in _items(discards)] if discards else []
    )
    preferences = CardPreferences(
        fouls=_word(fouls.value, Fouls, fouls, remarks) if fouls else None,
        spare=tuple(_items(spare)) if spare else (),
        discards=tuple(filter(None, wanted)) if discards else tuple(Discard),
    )
    for finding in preference_problems(preferences):
        remarks.problem(given[finding.part].line, finding.message)
    return preferences


def _items(found: Field) -> list[str]:
    if found.value.lower().strip(" .") in ("none", "n/a", "-"):
        return []
    return [literal(item.strip()) for item in re.split("[,;\t]", found.value) if item.strip()]


def _word(typed: str, words: type[Word], found: Field, remarks: Remarks) -> Word | None:
    key = label_key(literal(typed)).replace("!", "")
    for word in words:
        if label_key(word.value) == _OTHER_WORDS.get(key, key):
            return word
    choices = either([word.value.replace("-", " ") for word in words])
    remarks.problem(found.line, f"{quoted(typed)} isn't a choice here. Write {choices}.")
    return None
