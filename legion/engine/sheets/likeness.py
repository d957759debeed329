"""What `difflib.get_close_matches` gives, for many words against the same names, far sooner."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher


class Names:
    """difflib matches no more letters than two words have in the same order, so most names can be
    ruled out by that count. It is found for them all at once, with one bit to each of their letters
    (Allison and Dix's method).
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._bits_of_name: dict[str, int] = {}
        self._bits_of_letter: dict[str, int] = defaultdict(int)
        start = 0
        for name in names:
            self._bits_of_name[name] = (2 ** len(name) - 1) << start
            for place, letter in enumerate(name, start):
                self._bits_of_letter[letter] |= 1 << place
            start += len(name) + 1  # a spare bit stops a carry from reaching the next name
        self._all = sum(self._bits_of_name.values())

    def closest(self, word: str, most: int, cutoff: float) -> list[str]:
        found: list[tuple[float, str]] = []
        matcher = SequenceMatcher(b=word)
        for at_best, name in sorted(self._ceilings(word, cutoff), reverse=True):
            if len(found) == most and (at_best, name) < found[-1]:
                break
            matcher.set_seq1(name)
            if (likeness := matcher.ratio()) >= cutoff:
                found = sorted([*found, (likeness, name)], reverse=True)[:most]
        return [name for _, name in found]

    def _ceilings(self, word: str, cutoff: float) -> list[tuple[float, str]]:
        unmatched = self._all
        for letter in word:
            hits = unmatched & self._bits_of_letter.get(letter, 0)
            unmatched = ((unmatched + hits) | (unmatched - hits)) & self._all
        matched, length = self._all ^ unmatched, len(word)
        return [
            (at_best, name)
            for name, bits in self._bits_of_name.items()
            if (at_best := 2 * (matched & bits).bit_count() / (len(name) + length)) >= cutoff
        ]
