"""Finding wrestlers by their names as people type them, in any case and with any accents."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

from legion.core.refusals import Refusal
from legion.core.text import name_key
from legion.engine.legality import MAX_NAME_LENGTH
from legion.engine.phrases import either
from matches.stories.folding import fold
from roster.wrestlers.models import Wrestler

# The tags are listed, since "[c]" marks a champion.
MARKUP = re.compile(
    r"\[/?(?:[bius*]|h[r1-6]|t[rdh]|[ou]l|li|br|colou?r|size|font|cent(?:er|re)|left|right|align"
    r"|div|span|url|quote|spoiler|list|table|code)(?:[= ][^\[\]]{0,300})?\]|\*{1,3}|__",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[-–•]|(?:seed )?[#(]?\d{1,3}(?:\s?[-–.):]|\s))\s*", re.IGNORECASE)
_LEFT_OUT = [re.compile(part) for part in ('" [^"]+" ', '" ', r"\. ", ", ", " ' (?=\\w)")]
_WORD_OR_SIGN = re.compile(r"\w+(?:-\w+)*|\S")


class Words:
    """A line as folded words and signs, each with a space after it, and without its markup."""

    def __init__(self, typed: str) -> None:
        self.typed = MARKUP.sub("", unicodedata.normalize("NFC", typed))
        parts: list[str] = []
        self._origins: list[int] = []
        for found in _WORD_OR_SIGN.finditer(self.typed):
            parts += (folded := [f"{word} " for word in fold(found[0]).split()])
            self._origins += [found.start()] * sum(map(len, folded))
        self._origins.append(len(self.typed))
        self.text = "".join(parts)

    def as_typed(self, start: int = 0, end: int = -1) -> str:
        """What a stretch of `text` was made from."""
        return self.typed[self._origins[start] : self._origins[end]].strip()


def _shortenings(spelling: str) -> set[str]:
    """People leave out a name's punctuation, or its nickname."""
    found = {spelling}
    for left_out in _LEFT_OUT:
        found |= {left_out.sub("", one) for one in found}
    return {one for one in found if any(map(str.isalnum, one))}


class Names:
    def __init__(self, wrestlers: Iterable[Wrestler]) -> None:
        self._spelt: dict[str, list[Wrestler]] = defaultdict(list)
        for wrestler in wrestlers:
            self._spelt[Words(wrestler.name).text].append(wrestler)
        loosely: dict[str, list[Wrestler]] = defaultdict(list)
        for spelling, alike in self._spelt.items():
            for shorter in _shortenings(spelling):
                loosely[shorter] += alike
        self._spelt = loosely | self._spelt
        self._by_first_word: dict[str, list[str]] = defaultdict(list)
        for spelling in filter(None, self._spelt):
            self._by_first_word[spelling.split()[0]].append(spelling)

    def ends_from(self, line: Words, start: int) -> Iterator[int]:
        """Where each name ends that starts there."""
        first_word = line.text[start : line.text.find(" ", start)]
        for spelling in self._by_first_word.get(first_word, ()):
            if line.text.startswith(spelling, start):
                yield start + len(spelling)

    def find(self, typed: str) -> Wrestler | None:
        """Where it could be either of two, it must be typed as one of them is."""
        alike = self._spelt.get(Words(typed).text, [])
        exact = [one for one in alike if name_key(one.name) == name_key(typed)]
        if len(alike) > 1 and not exact:
            raise Refusal(f"“{typed}” could be {either(alike)}. Type it exactly.")
        return next(iter(exact or alike), None)

    def listed(self, line: str) -> Wrestler:
        """From a line of a list, which may have a number or a bullet."""
        name = MARKUP.sub("", line).strip()
        if wrestler := self.find(line.strip()) or self.find(name := _BULLET.sub("", name)):
            return wrestler
        raise Refusal(f"no active wrestler is called {name[:MAX_NAME_LENGTH]}.")
