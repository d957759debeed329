"""Text with its case and accents taken out, for searching. Plain Python."""

import re
import unicodedata
from collections.abc import Sequence

from legion.core.refusals import Refusal

MAX_QUERY_LENGTH = 200
MAX_TERMS = 12
SNIPPET_LENGTH = 240
_LEAD_IN = 70
_STRIDE = 512

# Unicode doesn't count these as accents, but people type them as if it did.
_PLAINER = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}
    | {"þ": "th"}
    | dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("\u2010\u2013\u2014", "-")
)

Marked = list[tuple[str, bool]]
"""Runs of text, and whether each is one that was searched for."""


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", chr(code)).casefold())
        self[code] = "".join(filter(_is_seen, parts)).translate(_PLAINER)
        return self[code]


def _is_seen(character: str) -> bool:
    is_invisible = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return not (is_invisible or unicodedata.combining(character))


_FOLDS = _Folds()


def one_line(text: str) -> str:
    return " ".join(text.split())


def fold(line: str) -> str:
    """A character at a time, so that a place in the result can be traced back to the line."""
    return line.translate(_FOLDS)


def terms_of(query: str) -> list[str]:
    """The folded words and quoted phrases, all of which must be found."""
    if len(query) > MAX_QUERY_LENGTH:
        raise Refusal(f"A search can be {MAX_QUERY_LENGTH} characters long.", field="q")
    found = re.findall(r'"([^"]*)"?|([^ "]+)', fold(one_line(query)))
    terms = list(dict.fromkeys(filter(None, (one_line(phrase or word) for phrase, word in found))))
    if len(terms) > MAX_TERMS:
        raise Refusal(f"A search can have {MAX_TERMS} words or quoted phrases.", field="q")
    return terms


def marked(line: str, terms: Sequence[str]) -> Marked:
    folded = fold(line)
    origins = [place for place, character in enumerate(line) for _ in fold(character)]
    origins.append(len(line))
    is_hit = [False] * len(line)
    for term in terms:
        for hit in re.finditer(re.escape(term), folded):
            # Up to the next letter, so that an accent stays with the letter that it sits on.
            end = max(origins[hit.end()], origins[hit.end() - 1] + 1)
            for place in range(origins[hit.start()], end):
                is_hit[place] = True
    runs: Marked = []
    for character, flag in zip(line, is_hit, strict=True):
        if runs and runs[-1][1] == flag:
            runs[-1] = (runs[-1][0] + character, flag)
        else:
            runs.append((character, flag))
    return runs


def snippet(line: str, terms: Sequence[str]) -> Marked:
    """The stretch round the first hit, or the opening if there is none."""
    folded = fold(line)
    at, term = min(((folded.find(one), one) for one in terms if one in folded), default=(0, ""))
    place = _place_in(line, at)
    start = max(0, place - _LEAD_IN)
    if start and (space := line.find(" ", start, place)) >= 0:
        start = space + 1
    end = max(start + SNIPPET_LENGTH, place + len(term))
    if end < len(line) and (space := line.rfind(" ", place + len(term), end)) >= 0:
        end = space
    runs = marked(line[start:end], terms)
    return [("…", False)] * bool(start) + runs + [("…", False)] * (end < len(line))


def _place_in(line: str, folded_place: int) -> int:
    place = 0
    for stride in (_STRIDE, 1):
        while place < len(line):
            length = len(fold(line[place : place + stride]))
            if length > folded_place:
                break
            place, folded_place = place + stride, folded_place - length
    return min(place, len(line))
