"""Choosing which of a match's moments to tell, and putting them into paragraphs."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import ceil

from legion.engine import events
from legion.engine.bout import Bout
from legion.engine.house.deck import When
from legion.engine.house.events import ArenaChanged, RefereeDrawn
from legion.engine.house.wording import arena_in_words
from legion.engine.markup import escape_markdown
from legion.engine.phrases import series
from legion.engine.transcript import Transcript
from matches.stories.outline.commentary import Commentator
from matches.stories.outline.moments import Moment, moments_in

_FALLS_IN_FULL = 7
_MOST_NAMED = 8
_MOMENTS_TO_A_PARAGRAPH = 4
_TURNING_POINTS = 5
_CARDS_IN_FULL = 6
_ARENA_MOMENTS = 12


def outline(transcript: Transcript, finish: str = "") -> str:
    """Markdown. The same match always gives the same words. `finish` is `worded_finish`."""
    return "\n\n".join(_Telling(transcript, finish).paragraphs())


def turning_points(transcript: Transcript, finish: str = "") -> list[str]:
    """Plain text, in order, ending with the finish."""
    moments = moments_in(transcript.result.events)
    winners = set(transcript.winners or _drawers(transcript))
    deciders = winners | {moments[-1].other}

    def importance(moment: Moment) -> tuple[bool, int]:
        return bool(deciders & {moment.doer, moment.other}), moment.weight + 20 * bool(moment.fall)

    chosen = set(sorted(moments[:-1], key=importance, reverse=True)[: _TURNING_POINTS - 1])
    commentator = _commentator(transcript, str, finish)
    calls = [commentator.call(moment) for moment in moments if moment in chosen]
    return [*calls, commentator.call(moments[-1], is_last=True)]


def arena_moments(transcript: Transcript) -> list[str]:
    """Plain text, in order. Of very many, the strongest."""
    changes = [event for event in transcript.result.events if isinstance(event, ArenaChanged)]
    strongest = sorted(range(len(changes)), key=lambda n: -changes[n].strength)[:_ARENA_MOMENTS]
    told = (changes[n] for n in sorted(strongest))
    return [f"{one.wrestler} goes for {one.move}. {arena_in_words(one)}." for one in told]


def _drawers(transcript: Transcript) -> list[str]:
    sides = transcript.bout.sides
    return [wrestler.name for side in transcript.result.drawn_sides for wrestler in sides[side]]


def _commentator(transcript: Transcript, escape: Callable[[str], str], finish: str) -> Commentator:
    return Commentator(sum(value for _, value in transcript.result.dice), escape, finish)


class _Telling:
    def __init__(self, transcript: Transcript, finish: str) -> None:
        self.bout, self.result = transcript.bout, transcript.result
        self.winners, self.drawers = transcript.winners, _drawers(transcript)
        self.moments = moments_in(self.result.events)
        self.voice = _commentator(transcript, escape_markdown, finish)
        self.won_by = escape_markdown(finish) or self.result.by
        self.standing = [wrestler.name for wrestler in self.bout.wrestlers]

    def paragraphs(self) -> Iterator[str]:
        told = self._worth_telling()
        yield self._introduction()
        early = self._moments_before_the_bell()
        at_the_bell = next((number for number in told if number >= early), None)
        count = ceil(len(told) / _MOMENTS_TO_A_PARAGRAPH)
        cuts = [len(told) * n // count for n in range(count + 1)]
        for start, end in pairwise(cuts):
            sentences = [self.voice.say("jump start")] if early and not start else []
            for n in range(start, end):
                if told[n] == at_the_bell:
                    sentences.append(self._bell())
                sentences += self._falls_between(told[n - 1] if n else 0, told[n])
                sentences.append(self._call(told[n], told[n - 1] if n > start else None))
            yield " ".join(filter(None, sentences))
        yield self._verdict()

    def _worth_telling(self) -> list[int]:
        """The start, the finish, the falls that matter, and the best moment of each stretch."""
        moments, last = self.moments, len(self.moments) - 1
        falls = [n for n, moment in enumerate(moments) if moment.fall]
        told = {0, max(last - 1, 0), last, *falls[:1], *falls[1 - _FALLS_IN_FULL :]}
        # In a crowded ring, the falls are most of the story.
        stretches = 5 if len(falls) > _FALLS_IN_FULL else min(8 + len(self.standing), 14)
        for start, end in pairwise(last * n // stretches for n in range(stretches + 1)):
            told.update(sorted(range(start, end), key=lambda n: moments[n].weight)[-1:])
        finishers = [n for n, moment in enumerate(moments) if moment.kind == "finisher"]
        cards = [n for n, moment in enumerate(moments) if moment.kind == "card"]
        told.update(finishers[-3:], cards[-_CARDS_IN_FULL:])
        return sorted(told | self._tags_behind(sorted(told)))

    def _moments_before_the_bell(self) -> int:
        cards = self.bout.rules.house.cards
        early = (
            {card.name for card in cards.deck if card.when is When.BEFORE_THE_BELL}
            if cards
            else set()
        )
        count = 0
        for number, moment in enumerate(self.moments, start=1):
            if moment.kind not in ("card", "foul"):
                break
            if early.intersection(moment.moves) or (moment.fall and count):
                count = number
        return count

    def _tags_behind(self, told: Sequence[int]) -> set[int]:
        """So that nobody appears in the ring unannounced."""
        tags = set()
        for earlier, later in pairwise(told):
            entered = {
                self.moments[n].other: n
                for n in range(earlier + 1, later)
                if self.moments[n].kind == "tag"
            }
            known = (self.moments[earlier].doer, self.moments[earlier].other)
            for name in (self.moments[later].doer, self.moments[later].other):
                if name in entered and name not in known:
                    tags.add(entered[name])
        return tags

    def _introduction(self) -> str:
        bout = self.bout
        sides = [_names([wrestler.name for wrestler in side]) for side in bout.sides]
        if len(self.standing) > _MOST_NAMED:
            who = f"The field includes {_names(self.standing)}"
        elif len(sides) == 2:
            who = f"It is {sides[0]} against {sides[1]}"
        elif len(sides) == len(self.standing):
            who = (
                f"{series(sides)} each take a corner"
                if len(sides) < 5
                else f"In come {series(sides)}"
            )
        else:
            who = f"It is {', against '.join(sides)}"
        starters = [
            event.wrestler
            for event in self.result.events
            if isinstance(event, events.Entered) and not event.replacing
        ]
        start = f" {_names(starters)} start things off." if starters else ""
        referees = (event for event in self.result.events if isinstance(event, RefereeDrawn))
        referee = "".join(f" {self.voice.say('referee', one.referee)}" for one in referees)
        against_the_clock = ", with a time limit" if bout.rules.house.time_limit else ""
        return f"{_billing(bout)}{against_the_clock}. {who}.{start}{referee}"

    def _bell(self) -> str:
        opened = next(event for event in self.result.events if isinstance(event, events.Opened))
        return self.voice.say("champion's bell" if opened.unopposed else "bell", opened.wrestler)

    def _call(self, number: int, previous: int | None) -> str:
        moment = self.moments[number]
        if (
            number == 0
            and moment.kind == "reversal"
            and not (moment.fall or moment.near_fall or moment.asides)
        ):
            return self.voice.say("first reversal", moment.doer, moment.other, moment.moves)
        after = None if previous is None else self.moments[previous]
        call = self.voice.call(moment, after=after, is_last=moment is self.moments[-1])
        if moment.fall and moment is not self.moments[-1]:
            self.standing.remove(moment.other)
            if len(self.standing) == 2:
                call += " " + self.voice.say("last two", *self.standing)
        return call

    def _falls_between(self, earlier: int, later: int) -> list[str]:
        falls = [moment for moment in self.moments[earlier + 1 : later] if moment.fall]
        gone = [fall.other for fall in falls]
        self.standing = [name for name in self.standing if name not in gone]
        if len(falls) == 1:
            return [self.voice.say("one gone", falls[0].doer, falls[0].other)]
        named = gone if len(gone) <= 4 else [*gone[:3], "several more"]
        return [self.voice.say("many gone", b=series(named))] if falls else []

    def _verdict(self) -> str:
        winners = self.winners
        falls = self.result.falls
        if winners:
            verdict = f"**{_names(winners)} {'win' if winners[1:] else 'wins'} by {self.won_by}.**"
        else:
            between = f" between {_names(self.drawers)}" if falls else ""
            verdict = f"**The match is a time-limit draw{between}.**"
        if len(falls) > 3:
            (leader, most), *others = Counter(fall.winner for fall in falls).most_common(2)
            if not any(count == most for _, count in others):
                verdict += f" Nobody eliminated more of the field than {escape_markdown(leader)}."
        return verdict


def _names(names: Sequence[str]) -> str:
    named = names if len(names) <= _MOST_NAMED else [*names[: _MOST_NAMED - 2], "others"]
    return series([escape_markdown(name) for name in named])


def _billing(bout: Bout) -> str:
    match_type = bout.type.form.announced_as or f"a {bout.type} match"
    if bout.elimination and len(bout.wrestlers) > 2:
        return f"The following contest is {match_type}, under elimination rules"
    return f"The following contest is {match_type}, scheduled for one fall"
