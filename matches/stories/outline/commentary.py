"""Moments, put into words."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from importlib.resources import files

from legion.engine.house.move_kinds import is_hold
from legion.engine.phrases import series
from matches.stories.outline.moments import Moment
from matches.stories.outline.setting import Setting

_BIG_DAMAGE = 9
_STRIDE = 5
"""From one use of a stock to the next, past those that the following matches start from."""
_NOTHING_TO_FOLLOW_UP = ("finisher missed", "card", "discard", "plan", "fumble", "tag")
_SOUNDS_LIKE_A_VOWEL = re.compile(r"(?i:(?!eu|uni|one\b)[aeiou])|[FHLMNRSX](?:[A-Z]{1,2}\b|-)|8")
_HAS_ARTICLE = re.compile(r"(?:the|an?) ", re.IGNORECASE)
_PLURAL = re.compile(r"\w+[^\Wsu]s|.* (?:punches|kicks|chops|strikes|stomps|knees)", re.IGNORECASE)
_CHOICE = re.compile(r"\[(.*?)]")
_PRONOUNS = {"he": ("him", "his"), "she": ("her", "her"), "they": ("them", "their")}


@cache
def phrases() -> dict[str, list[tuple[str, frozenset[str]]]]:
    """Each sentence, with the blanks that it needs to have filled."""
    path = files("matches.stories.outline").joinpath("phrases.toml")
    return {
        stock: [(one, frozenset(re.findall(r"{(\w+)}", one)) - {"s"}) for one in sentences]
        for stock, sentences in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }


def _number(*about: object) -> int:
    return int.from_bytes(blake2b(repr(about).encode(), digest_size=6).digest())


class Commentator:
    """Uses up a stock of sentences before repeating any of them."""

    def __init__(self, variation: int, setting: Setting) -> None:
        self.variation, self.setting = variation, setting
        self.said: dict[str, list[str]] = defaultdict(list)
        self.remarks = 0

    def pick(self, count: int, *about: object) -> int:
        """A number below `count`, which is the same whenever this match asks the same."""
        return _number(self.variation, *about) % count

    def in_turn(self, count: int, about: str) -> int:
        """Likewise, but each match of the night gets the next."""
        return (_number(self.setting.night, about) + self.setting.place) % count

    def say(
        self, stock: str, a: str = "", b: str = "", moves: Sequence[str] = (), **more: str
    ) -> str:
        """Nothing, if every sentence of the stock needs a fact that isn't known."""
        if self.setting.finish and f"uncovered {stock}" in phrases():
            stock = f"uncovered {stock}"
        blanks = {"a": a, "b": b, "name": "".join(moves), "s": "s", **more}
        blanks["move"] = series([_article(name) + name for name in moves])
        for role, name in (("a", a), ("b", b)):
            subject = self.setting.bio(name).subject
            blanks[f"{role}_them"], blanks[f"{role}_their"] = _PRONOUNS.get(subject, ("", ""))
        known = {blank for blank, words in blanks.items() if words}
        fitting, said = [one for one, needs in phrases()[stock] if needs <= known], self.said[stock]
        if not fitting:
            return ""
        start = (self.in_turn(len(fitting), stock) + _STRIDE * len(said)) % len(fitting)
        sentence = min(fitting[start:] + fitting[:start], key=said.count)
        said.append(sentence)

        def choose(choice: re.Match[str]) -> str:
            words = choice[1].split("|")
            return words[self.pick(len(words), choice[1], len(said))]

        return _CHOICE.sub(choose, sentence).format_map(blanks)

    def remark(self, stock: str, a: str = "", b: str = "", **more: str) -> str:
        """From one of the announcers, who take turns. Nothing, in a league with none."""
        if not (announcers := self.setting.announcers):
            return ""
        announcer = announcers[self.remarks % len(announcers)]
        self.remarks += 1
        return self.quote(announcer, self.say(f"remark {stock}", a, b, (), **more))

    def quote(self, announcer: str, words: str) -> str:
        stock = {"!": "shouted", "?": "asked"}.get(words[-1], "quoted")
        return self.say(stock, announcer, words=words, clause=re.sub(r"\.$", ",", words))

    def call(self, moment: Moment, *, link: str = "", when: str = "", is_last: bool = False) -> str:
        """`link` is how it follows the call before: see `link_between`. `when` is a stock."""
        a, b = moment.doer, moment.other
        sentences = [self.say(_stock_for(moment, link), a, b, moment.moves)]
        if when and a and sentences[0].startswith((a, b or a)) and not link:
            sentences.insert(0, self.say(when))
        sentences += [self.say(*aside) for aside in moment.asides]
        if moment.fall:
            stock = moment.fall if is_last else f"out by {moment.fall}"
            sentences.append(self.say(stock, a, b, finish=self.setting.finish))
        elif moment.near_fall:
            sentences.append(self.say("near fall", a, b))
        elif moment.kind == "finisher" and not moment.asides:
            sentences.append(self.say("survival", a, b))
        if moment.replacement:
            sentences.append(self.say("replacement", moment.replacement))
        return " ".join(sentences)


def link_between(earlier: Moment, later: Moment, *, is_next: bool) -> str:
    if (earlier.doer, earlier.other) == (later.other, later.doer):
        return "answering" if earlier.damage else ""
    is_same_pair = (earlier.doer, earlier.other) == (later.doer, later.other)
    return "another" * (is_next and is_same_pair and earlier.kind not in _NOTHING_TO_FOLLOW_UP)


def _stock_for(moment: Moment, link: str) -> str:
    if moment.how:
        return f"{moment.kind} {moment.how}"
    if moment.kind == "spell" and not moment.other:
        return "rampage"
    if moment.kind == "hit" and is_hold(moment.moves[0]):
        return "hold"
    if link and moment.kind in ("hit", "spell"):
        return f"{link} {moment.kind}"
    return "big hit" if moment.kind == "hit" and moment.damage >= _BIG_DAMAGE else moment.kind


def _article(move: str) -> str:
    if _HAS_ARTICLE.match(move) or _PLURAL.fullmatch(move):
        return ""
    return "an " if _SOUNDS_LIKE_A_VOWEL.match(move) else "a "
