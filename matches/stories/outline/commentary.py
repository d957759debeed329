"""Moments, put into words."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files

from legion.engine.phrases import series
from matches.stories.outline.moments import Moment

_BIG_DAMAGE = 9
_NOTHING_TO_FOLLOW_UP = ("finisher missed", "card", "discard")
_SOUNDS_LIKE_A_VOWEL = re.compile(r"(?i:(?!eu|uni|one\b)[aeiou])|[FHLMNRSX](?:[A-Z]{1,2}\b|-)|8")
_HAS_ARTICLE = re.compile(r"(?:the|an?) ", re.IGNORECASE)
_PLURAL = re.compile(r"\w+[^\Wsu]s|.* (?:punches|kicks|chops|strikes|stomps|knees)", re.IGNORECASE)


@cache
def _phrases() -> dict[str, list[str]]:
    path = files("matches.stories.outline").joinpath("phrases.toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))


class Commentator:
    """Goes through each stock of sentences in turn, starting where `variation` says."""

    def __init__(self, variation: int, escape: Callable[[str], str], finish: str) -> None:
        self.variation = variation
        self.escape = escape
        self.finish = finish
        self.said: Counter[str] = Counter()

    def say(self, stock: str, a: str = "", b: str = "", moves: Sequence[str] = ()) -> str:
        sentences = _phrases()[stock]
        start = self.variation // len(stock)
        sentence = sentences[(start + self.said[stock]) % len(sentences)]
        self.said[stock] += 1
        move = series([_article(name) + self.escape(name) for name in moves])
        name = "".join(map(self.escape, moves))
        a, b = self.escape(a), self.escape(b)
        return sentence.format(a=a, b=b, move=move, finisher=name, card=name)

    def call(self, moment: Moment, *, after: Moment | None = None, is_last: bool = False) -> str:
        """`after` is the moment that was called just before."""
        a, b = moment.doer, moment.other
        sentences = [self.say(_stock_for(moment, after), a, b, moment.moves)]
        sentences += [self.say(*aside) for aside in moment.asides]
        if moment.fall and is_last and self.finish:
            sentences.append(f"{self.escape(a)} ends it by {self.escape(self.finish)}.")
        elif moment.fall:
            sentences.append(self.say(moment.fall if is_last else f"out by {moment.fall}", a, b))
        elif moment.near_fall:
            sentences.append(self.say("near fall", a, b))
        elif moment.kind == "finisher":
            sentences.append(self.say("survival", a, b))
        if moment.replacement:
            sentences.append(self.say("replacement", moment.replacement))
        return " ".join(sentences)


def _stock_for(moment: Moment, after: Moment | None) -> str:
    if moment.how:
        return f"{moment.kind} {moment.how}"
    if moment.kind == "spell" and not moment.other:
        return "rampage"
    if moment.kind not in ("hit", "spell"):
        return moment.kind
    same_pair = after and (after.doer, after.other) == (moment.doer, moment.other)
    if after and same_pair and after.kind not in _NOTHING_TO_FOLLOW_UP:
        return f"another {moment.kind}"
    return "big hit" if moment.kind == "hit" and moment.damage >= _BIG_DAMAGE else moment.kind


def _article(move: str) -> str:
    if _HAS_ARTICLE.match(move) or _PLURAL.fullmatch(move):
        return ""
    return "an " if _SOUNDS_LIKE_A_VOWEL.match(move) else "a "
