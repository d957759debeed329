"""Finding catalogue moves however their names are spelt."""

import unicodedata
from functools import cache

from legion.engine.moves import Move, catalogue
from legion.engine.sheets.likeness import Names

_LONGEST_COMPARED = 60
_SUGGESTIONS = 3
_TYPO_LIKENESS = 0.85


def move_key(name: str) -> str:
    """The name without its case, accents, spacing or punctuation, and with "and" for "&"."""
    letters = unicodedata.normalize("NFKD", name).casefold().replace("&", "and")
    kept = "".join(c for c in letters if (c.isalnum() and c != "ʼ") or _is_vowel_sign(c))
    return kept or letters.strip()


def _is_vowel_sign(character: str) -> bool:
    # Beyond the Latin accents, a combining mark makes a different word.
    return character > "\u036f" and unicodedata.category(character) in ("Mn", "Mc")


@cache
def _by_key() -> dict[str, tuple[Move, ...]]:
    moves: dict[str, tuple[Move, ...]] = {}
    for move in sorted(catalogue(), key=lambda move: move.level):
        key = move_key(move.name)
        moves[key] = (*moves.get(key, ()), move)
    return moves


@cache
def _keys() -> Names:
    return Names(_by_key())


def find_move(name: str) -> tuple[Move, ...]:
    """The catalogue moves of this name, lowest level first: none, one or two."""
    return _by_key().get(move_key(name), ())


def nearest_moves(name: str) -> list[str]:
    """Up to three catalogue names that are most like this one, nearest first."""
    key = move_key(name[:_LONGEST_COMPARED])
    close = _keys().closest(key, _SUGGESTIONS, 0.7)
    close += [known for known in _by_key() if len(key) > 3 and (key in known or known in key)]
    close = close or _keys().closest(key, _SUGGESTIONS, 0.4)
    return [_by_key()[known][0].name for known in dict.fromkeys(close)][:_SUGGESTIONS]


def misspelt_move(name: str) -> tuple[Move, ...]:
    """The catalogue moves that this name misses by a slip of the finger."""
    close = _keys().closest(move_key(name[:_LONGEST_COMPARED]), 1, _TYPO_LIKENESS)
    return _by_key()[close[0]] if close else ()
