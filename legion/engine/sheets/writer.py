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
from legion.engine.sheets.keywords import PROSE
from legion.engine.sheets.layout import lay_out
from legion.engine.sheets.lines import plain_lines, source_of
from legion.engine.sheets.marks import Marks
from legion.engine.sheets.profile import PROFILE_LABELS, profile_of
from legion.engine.sheets.reader import read_strategy
from legion.engine.sheets.sheet import Remarks
from legion.engine.sheets.spelling import find_move
from legion.engine.wrestler import Wrestler

_MARKUP = re.compile(r"[\\\[\]*_`~<|]|&(?=#?\w{1,9};)")
_NOT_PROSE = re.compile(r"\\(?=:|u\{)|<(?=/?[a-z])", re.IGNORECASE)
_PLAIN_NAME = re.compile(r"[^\W_]+(?:[-' ][^\W_]+)*")


def format_sheet(wrestler: Wrestler, profile: Mapping[str, str] | None = None) -> str:
    lines = [_labelled("Name", wrestler.name), *_profile(profile or {})]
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
        fields = lay_out(plain_lines(line)).fields
        if [(literal(found.value), found.kind == "private") for found in fields] == [
            (value, False)
        ]:
            break
    return line


def _profile(profile: Mapping[str, str]) -> list[str]:
    about = {key: text for key in PROFILE_LABELS if (text := (profile.get(key) or "").strip())}
    lines = [
        _labelled(PROFILE_LABELS[key], " ".join(text.split()))
        for key, text in about.items()
        if key not in PROSE
    ]
    prose = {key: _tidied(text) for key, text in about.items() if key in PROSE}
    for spell in (str, _with_labels_escaped, _in_codes):
        written = [
            f"\n{PROFILE_LABELS[key]}:{_parting(text)}{spell(text)}" for key, text in prose.items()
        ]
        if _reads_as(prose, "\n".join(written)):
            break
    return lines + written


def _tidied(prose: str) -> str:
    lines = map(str.rstrip, normalise_line_ends(prose).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines))


def _parting(prose: str) -> str:
    return "\n" if "\n" in prose else " "


def _reads_as(prose: Mapping[str, str], text: str) -> bool:
    text = f"Name: A\n{text}\n\nHP: 1\nFinisher: A"
    layout = lay_out(plain_lines(text))
    read = profile_of(layout, Marks(source_of(text)), Remarks())
    return read == prose and not layout.doubts


def _with_labels_escaped(prose: str) -> str:
    """Escapes the first character of each line that could be taken for something else."""
    lines = _NOT_PROSE.sub(lambda mark: _code(mark[0]), prose).split("\n")
    for index, line in enumerate(lines):
        text = f"Persona: A.\n{line}\nHP: 1"
        layout = lay_out(plain_lines(text))
        if line and (len(layout.fields) > 2 or layout.doubts):
            lines[index] = line.replace(":", "\\:") if ":" in line else _code(line[0]) + line[1:]
    return "\n".join(lines)


def _in_codes(prose: str) -> str:
    """Leaves nothing that any line could be known by, but the letters inside its words."""
    return re.sub(r"[^\w \t\n]|_|\b\w", lambda one: _code(one[0]), prose)


def _code(character: str) -> str:
    return f"\\u{{{ord(character):x}}}"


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
