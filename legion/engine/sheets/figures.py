"""Numbers as people write them on a sheet."""

import re

NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_FIGURE = re.compile(
    r"[(\[\"]?(?P<number>[-−+]?\d{1,9})(?:[.,]00?)?"
    r"(?: ?(?:/|out of|of) ?(?P<out_of>\d{1,3}))?[)\]\"]?(?P<rest>.*)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\([^()]{0,100}\)|\[[^\[\]]{0,100}\]")
_WORDS = {word: number for number, word in enumerate((*NUMBER_WORDS, "ten"))}
_IDLE_WORDS = {*_WORDS, "out", "of", "points", "pts", "hp", "max"}
_SCALES = (8, 10)


def figure_in(value: str) -> int | None:
    """The one whole number that a value gives: 5, five, 5/10, 5 points, 5 (max 8)."""
    if (word := value.lower().rstrip(".")) in _WORDS:
        return _WORDS[word]
    if not (figure := _FIGURE.match(value)):
        return None
    number = int(figure["number"].replace("−", "-"))
    if figure["out_of"] and int(figure["out_of"]) not in (*_SCALES, number):
        return None
    rest = _ASIDE.sub("", figure["rest"])
    return None if any(character.isnumeric() for character in rest) else number


def is_only_a_figure(value: str) -> bool:
    """Whether the value says no more than its number does."""
    return _IDLE_WORDS.issuperset(re.findall(r"[^\W\d]+", value.lower()))
