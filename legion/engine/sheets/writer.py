"""Writing a wrestler as a tidy sheet that reads back the same."""

import re
import string
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from legion.engine.decoding import normalise_line_ends
from legion.engine.house.cases import read_case
from legion.engine.house.corner import MAIN_LIST, CardPreferences, Orders
from legion.engine.moves import Move
from legion.engine.sheets.entries import OWN_MOVE
from legion.engine.sheets.escapes import escape, literal
from legion.engine.sheets.labels import PROSE
from legion.engine.sheets.layout import lay_out
from legion.engine.sheets.lines import plain_lines
from legion.engine.sheets.profile import PROFILE_LABELS
from legion.engine.sheets.reader import read_strategy
from legion.engine.sheets.spelling import find_move
from legion.engine.wrestler import Wrestler

_MARKUP = re.compile(r"[\\\[\]*_`~<|]|&(?=#?\w{1,9};)")
_PLAIN_NAME = re.compile(r"[^\W_]+(?:[-' ][^\W_]+)*")


def format_sheet(wrestler: Wrestler, profile: Mapping[str, str] | None = None) -> str:
    about = {key: text.strip() for key, text in (profile or {}).items() if text and text.strip()}
    lines = [_labelled("Name", wrestler.name)]
    for key, label in PROFILE_LABELS.items():
        if key in about and key in PROSE:
            lines += ["", *_prose(label, about[key])]
        elif key in about:
            lines.append(_labelled(label, " ".join(about[key].split())))
    if len(lines) > 1:
        lines.append("")
    # Stating the points makes the sheet read the same in a season with another starting HP.
    lines += [f"HP: {wrestler.hp}", f"Points: {sum(wrestler.attributes.values())}"]
    lines += [f"{name}: {value}" for name, value in wrestler.attributes.items()]
    lines.append(f"DEF: {wrestler.defence}")
    if wrestler.champion:
        lines.append("Champion: yes")
    lines += [_labelled("Finisher", wrestler.finisher), *_preferences(wrestler.corner.cards)]
    lines += ["", "Strategy List:", format_strategy(wrestler.strategy)]
    return "\n".join([*lines, *_orders(wrestler.corner.orders)]) + "\n"


def _preferences(cards: CardPreferences) -> Iterator[str]:
    if cards.fouls:
        yield f"Fouls: {cards.fouls.value.replace('-', ' ')}"
    if cards.spare:
        yield f"Spare Cards: {', '.join(map(_as_an_item, cards.spare))}"
    if cards.discards != CardPreferences().discards:
        yield f"Discards: {', '.join(discard.label for discard in cards.discards) or 'none'}"


def _orders(orders: Orders) -> Iterator[str]:
    for other in orders.lists:
        yield from ("", f"List: {_as_an_item(other.name)}", format_strategy(other.strategy))
    if orders.cases:
        yield ""
    for line in orders.cases:
        case = read_case(line, [MAIN_LIST, *(other.name for other in orders.lists)])
        yield str(replace(case, list_name=_as_an_item(case.list_name)))


def _as_an_item(name: str) -> str:
    if name.lower() == "none":
        return escape(name[0]) + name[1:]
    return name if _PLAIN_NAME.fullmatch(name) else _verbatim(name)


def format_strategy(strategy: Sequence[Move]) -> str:
    """A numbered list that `read_strategy` reads back the same."""
    text = ""
    for exact in (False, True):
        entries = (_entry(move, exact=exact) for move in strategy)
        text = "\n".join(f"{number}. {entry}" for number, entry in enumerate(entries, start=1))
        moves, _, warnings = read_strategy(text)
        if moves == tuple(strategy) and not any("left out" in w.message for w in warnings):
            break
    return text


def _entry(move: Move, *, exact: bool) -> str:
    standing = find_move(move.name)
    if standing == (move,):
        return move.name
    if move in standing or not exact:
        return f"{_without_markup(move.name)} (Level {move.level})"
    return f"{_verbatim(move.name)} (Level {move.level}, {OWN_MOVE})"


def _spellings(text: str) -> Iterator[str]:
    """From the most readable to the safest."""
    yield text
    yield _without_markup(text)
    yield _verbatim(text)
    yield escape(text[0]) + _verbatim(text[1:])


def _labelled(label: str, value: str) -> str:
    line = f"{label}:"
    for spelling in _spellings(value) if value else ():
        line = f"{label}: {spelling}"
        if [literal(found.value) for found in lay_out(plain_lines(line)).fields] == [value]:
            break
    return line


def _prose(label: str, text: str) -> Iterator[str]:
    first, *rest = (" ".join(line.split()) for line in normalise_line_ends(text).split("\n"))
    yield _labelled(label, first)
    for line in rest:
        spelling = ""
        for spelling in _spellings(line) if line else ():
            fields = lay_out(plain_lines(f"{label}: …\n{spelling}")).fields
            if len(fields) == 1 and [literal(read.text) for read in fields[0].body] == [line]:
                break
        yield spelling


def _without_markup(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _verbatim(text: str) -> str:
    """Escapes all that reading could change: punctuation, odd spaces and loose accents."""
    composed = unicodedata.is_normalized("NFC", text)

    def is_safe(index: int, character: str) -> bool:
        if character == " ":
            return 0 < index < len(text) - 1 and text[index - 1] != " "
        if character.isascii():
            return character not in string.punctuation and character.isprintable()
        return composed and character.isalpha()

    return "".join(c if is_safe(index, c) else escape(c) for index, c in enumerate(text))
