"""What changed between two drafts, paragraph by paragraph and then word by word."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from matches.stories.revisions import shared_ends

# Comparing is quadratic at worst, so past these a changed stretch is shown whole.
MOST_COMPARED = 1_000
MOST_WORDS_IN_ALL = 10_000
CONTEXT = 160


@dataclass(frozen=True)
class Run:
    kind: str
    """One of "same", "removed", "added", or "skipped" for a long stretch with no change."""
    text: str = ""


def differences(old: str, new: str) -> list[Run]:
    """Empty if there are none."""
    runs: list[Run] = []
    budget = MOST_WORDS_IN_ALL
    for was, now in _paired(
        re.findall(r"[^\n]*\n+", old + "\n"), re.findall(r"[^\n]*\n+", new + "\n")
    ):
        if was == now:
            runs += _shortened(was)
            continue
        old_words, new_words = re.findall(r"\s+|\S+", was), re.findall(r"\s+|\S+", now)
        budget -= len(old_words) + len(new_words)
        for a, b in _paired(old_words, new_words) if budget >= 0 else [(was, now)]:
            runs += _shortened(a) if a == b else [Run("removed", a), Run("added", b)]
    return [run for run in runs if run.text or run.kind == "skipped"] if old != new else []


def _paired(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    start, end = shared_ends(old, new)
    head, tail = "".join(old[:start]), "".join(old[len(old) - end :])
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    middle = [("".join(old), "".join(new))]
    if max(len(old), len(new)) <= MOST_COMPARED:
        changes = SequenceMatcher(str.isspace, old, new).get_opcodes()
        middle = [("".join(old[a:b]), "".join(new[c:d])) for _, a, b, c, d in changes]
    return [(head, head), *middle, (tail, tail)]


def _shortened(text: str) -> list[Run]:
    if len(text) <= 3 * CONTEXT:
        return [Run("same", text)]
    return [Run("same", text[:CONTEXT]), Run("skipped"), Run("same", text[-CONTEXT:])]
