"""Lists and counts as English. Transcripts use `join_names`, so its wording never changes."""

from collections.abc import Iterable


def series(words: Iterable[object], conjunction: str = "and") -> str:
    """As in "one, two and three"."""
    said = list(map(str, words))
    return f"{', '.join(said[:-1])} {conjunction} {said[-1]}" if said[1:] else "".join(said)


def either(words: Iterable[object]) -> str:
    return series(words, "or")


def join_names(names: Iterable[str]) -> str:
    """As partners are billed: "Ann, Bo & Cy"."""
    return series(names, "&")


def count_of(number: int, noun: str, plural: str = "") -> str:
    """As in "1 week" and "1,200 weeks". Give `plural` where adding an s won't do."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
