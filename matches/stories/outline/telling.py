"""Choosing which of a match's moments to tell, and putting them into paragraphs."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise, zip_longest

from legion.engine import events
from legion.engine.house.deck import When
from legion.engine.house.events import ArenaChanged
from legion.engine.house.move_kinds import is_hold
from legion.engine.house.wording import arena_in_words
from legion.engine.transcript import Transcript
from matches.stories.outline.commentary import Commentator, link_between
from matches.stories.outline.introductions import introduction, side_name, some_of, starters
from matches.stories.outline.moments import Moment, moments_in
from matches.stories.outline.naming import with_fewer_names
from matches.stories.outline.setting import Setting
from matches.stories.outline.shapes import shape_of, shares_of, turns_in

FEWEST_WORDS = 150
MOST_WORDS = 400
_TURNING_POINTS = 5
_ARENA_MOMENTS = 12
_BACK_AND_FORTH = 3
_COLOUR = ("lede", "tape", "threat", "scene", "loser", "winner", "pomp 0", "pomp 1")
_UNDER_HOUSE_RULES = ("card", "discard", "breath", "plan")
_LAST_RESORTS = ("exit", "crowd", "backstage")
_FAR_AHEAD = 0.65
_GREAT_BLOW = 10
_LEVEL = 0.55
_NO_FALL = ("draw", "foul")

Detail = int | str
"""Something that may be told if there is room: a moment, by its number, or a piece of colour."""


def recap(transcript: Transcript, setting: Setting) -> list[str]:
    """Paragraphs of plain text. The same facts always give the same words."""
    teller = _Teller(transcript, setting)
    details, meaning = teller.details(), teller.meaning()
    room = min(teller.room(), MOST_WORDS - len(meaning.split()))
    told = cache(lambda count: teller.paragraphs(set(details[:count])))

    def length(count: int) -> int:
        return sum(len(paragraph.split()) for paragraph in told(count))

    count = bisect_right(range(1, len(details) + 1), room, key=length)
    details += [*_COLOUR, *_LAST_RESORTS]
    while length(count) < FEWEST_WORDS and count < len(details):
        count += 1
    return [*told(count), meaning] if meaning else told(count)


def turning_points(transcript: Transcript, finish: str = "") -> list[str]:
    """Plain text, in order, ending with the finish."""
    moments = moments_in(transcript.result.events)
    winners = set(transcript.winners or _drawers(transcript))
    deciders = winners | {moments[-1].other}

    def importance(moment: Moment) -> tuple[bool, int]:
        return bool(deciders & {moment.doer, moment.other}), moment.weight + 20 * bool(moment.fall)

    chosen = set(sorted(moments[:-1], key=importance, reverse=True)[: _TURNING_POINTS - 1])
    commentator = Commentator(_variation(transcript), Setting(finish=finish))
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


def _variation(transcript: Transcript) -> int:
    return sum(n * value for n, (_, value) in enumerate(transcript.result.dice, start=1))


class _Teller:
    def __init__(self, transcript: Transcript, setting: Setting) -> None:
        self.transcript, self.setting = transcript, setting
        self.bout, self.result = transcript.bout, transcript.result
        self.moments = moments_in(self.result.events)
        self.last = len(self.moments) - 1
        self.shape = shape_of(transcript)
        self.shares = shares_of(self.moments, {one.name for one in self.bout.sides[0]})
        self.voice = Commentator(_variation(transcript), setting)
        self.starters = starters(transcript, self.voice)
        changes = (one for one in reversed(self.result.events) if isinstance(one, ArenaChanged))
        self.arena = next(map(arena_in_words, changes), "")

    def room(self) -> int:
        """In words. It leaves enough for what most results go on to mean."""
        if self.setting.is_main_event:
            return MOST_WORDS - 40
        crowd = 30 * (len(self.result.falls) > 3)
        return 180 + 2 * min(self.last, 35) + crowd + self.voice.pick(40, "room")

    def details(self) -> list[Detail]:
        """Best first: the falls and finishers, then the best of ever shorter stretches."""
        moments, last = self.moments, self.last
        weights = [moment.weight for moment in moments]
        falls = [n for n in range(last) if moments[n].fall]
        finishers = [n for n in range(last) if moments[n].kind == "finisher"]
        house = {moments[n].kind: n for n in range(last) if moments[n].kind in _UNDER_HOUSE_RULES}
        stretches = [
            max(range(start, end), key=weights.__getitem__)
            for count in (2, 3, 5, 8, 13, 21)
            for start, end in pairwise(last * n // count for n in range(count + 1))
            if start < end
        ]
        # Or whoever wins in a crowd might not be seen until the end.
        own = [n for n in range(last * 2 // 3) if moments[n].doer == moments[-1].doer]
        big = sorted(own, key=weights.__getitem__)[-1:] if len(self.bout.sides) > 2 else []
        big += [*falls[-1:], *falls[:1], *finishers[-2:], *house.values(), *reversed(falls[-6:])]
        action = [n for pair in zip_longest(stretches, big) for n in pair if n is not None]
        action = list(self._varied(dict.fromkeys(action)))
        colour = sorted(_COLOUR, key=lambda one: self.voice.pick(100, one))
        if self.voice.pick(2, "hook"):
            colour.insert(0, "lede")
        if self.setting.is_main_event:
            colour = ["pomp 0", "pomp 1", "scene", *colour]
        early = 5 if self.setting.is_main_event else 2
        ranked: list[Detail] = ["entrance 0", "entrance 1", *action[:2], "moral", *colour[:early]]
        ranked += [*action[2:4], "arena", "last word", *action[4:7], "entrance 2", "entrance 3"]
        return list(dict.fromkeys([*ranked, *action[7:], *colour[: 2 * early]]))

    def _varied(self, numbers: Iterable[int]) -> Iterator[int]:
        """Reversals and tags are common, and a list of them is no story."""
        left = {"tag": 1, "reversal": 3 if self.shape == "see-saw" else 1}
        left["reversal"] += self.setting.is_main_event
        for number in numbers:
            moment = self.moments[number]
            if moment.kind in left and not (moment.fall or moment.near_fall):
                left[moment.kind] -= 1
                if left[moment.kind] < 0:
                    continue
            yield number

    def paragraphs(self, chosen: Collection[Detail]) -> list[str]:
        self.voice = Commentator(self.voice.variation, self.setting)
        cast = [wrestler.name for wrestler in self.bout.wrestlers]
        sentences = [
            *introduction(self.transcript, self.voice, self._lede(chosen), chosen),
            *with_fewer_names(self._action(chosen), cast, self.setting),
            *with_fewer_names(self._afterwards(chosen), cast, self.setting),
        ]
        runs = groupby(filter(None, sentences), lambda sentence: sentence == "¶")
        return [" ".join(" ".join(run).split()) for is_break, run in runs if not is_break]

    def _lede(self, chosen: Collection[Detail]) -> str:
        """A hint of the kind of match, or else of a great blow that will be told."""
        told = (moment for n, moment in enumerate(self.moments) if n in chosen)
        blows = (one for one in told if one.kind == "hit" and not is_hold(one.moves[0]))
        best = max(blows, key=lambda blow: blow.damage, default=None)
        if best and best.damage >= _GREAT_BLOW:
            return self.voice.say("teaser", best.doer, moves=best.moves)
        return self.voice.say(f"lede {self.shape}")

    def _action(self, chosen: Collection[Detail]) -> Iterator[str]:
        moments, voice = self.moments, self.voice
        numbers = {one for one in chosen if isinstance(one, int)} | {self.last}
        # A finisher or a disqualification needs what led to it.
        if self.last and moments[-1].kind in ("finisher", "foul"):
            numbers.add(self.last - 1)
        told = sorted(numbers | self._tags_behind([0, *sorted(numbers)]))
        early = self._moments_before_the_bell()
        at_the_bell = next((number for number in told if number >= early), None)
        standing = [wrestler.name for wrestler in self.bout.wrestlers]
        yield self.starters
        if told[0] < early:
            yield voice.say("jump start")
        since_break, stock_taking = 1, self._when_to_take_stock(told)
        for before, number in pairwise([-1, *told]):
            moment, skipped = moments[number], moments[before + 1 : number]
            is_linked = before not in (-1, stock_taking)
            link = link_between(moments[before], moment, is_next=not skipped) if is_linked else ""
            is_running_on = link == "another" or (
                not skipped and moment.kind in ("finisher", "foul")
            )
            if before >= 0 and since_break > 2 + voice.pick(3, "¶", number) and not is_running_on:
                since_break = 0
                yield "¶"
            if number == at_the_bell:
                yield self._bell()
            yield (meanwhile := self._meanwhile(skipped))
            is_leap = len(skipped) > 2 and not meanwhile and number != at_the_bell
            when = ("late" if number > max(20, 0.8 * self.last) else "later") * is_leap
            yield voice.call(moment, link=link, when=when, is_last=number == self.last)
            since_break += 1 + bool(moment.fall or moment.near_fall)
            gone = {one.other for one in (*skipped, moment) if one.fall}
            standing = [name for name in standing if name not in gone]
            if number < self.last:
                yield self._reaction(moment)
                if number == stock_taking:
                    since_break += 2
                    yield self._who_leads(number)
                if moment.fall and len(standing) == 2:
                    yield voice.say("last two", standing[0], standing[1])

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

    def _when_to_take_stock(self, told: Sequence[int]) -> int | None:
        """Between two sides: mid-match, or when whoever came from behind was furthest behind."""
        middle = [n for n in told if max(3, self.last / 4) <= n < self.last - 1]
        middle = [n for n in middle if self.moments[n].damage]
        if len(self.bout.sides) > 2 or not middle:
            return None
        if self.shape in ("comeback", "theft", "upset"):
            lowest = min if self.result.winner == 0 else max
            return lowest(middle, key=self.shares.__getitem__)
        return middle[0]

    def _who_leads(self, number: int) -> str:
        share = self.shares[number]
        a, b = (
            side_name(side, self.setting) for side in self.bout.sides[:: 1 if share > 0.5 else -1]
        )
        lead = max(share, 1 - share)
        stock = "ahead" if lead >= _FAR_AHEAD else "level" if lead <= _LEVEL else ""
        return stock and self.voice.say(stock, a, b)

    def _bell(self) -> str:
        opened = next(event for event in self.result.events if isinstance(event, events.Opened))
        return self.voice.say("champion's bell" if opened.unopposed else "bell", opened.wrestler)

    def _meanwhile(self, skipped: Sequence[Moment]) -> str:
        falls = [moment for moment in skipped if moment.fall]
        if len(falls) == 1:
            return self.voice.say("one gone", falls[0].doer, falls[0].other)
        if falls:
            return self.voice.say("many gone", gone=some_of([fall.other for fall in falls], 4))
        if turns_in(skipped) >= _BACK_AND_FORTH and len(self.voice.said["to and fro"]) < 1:
            return self.voice.say("to and fro")
        return ""

    def _reaction(self, moment: Moment) -> str:
        """An announcer speaks up once for each kind of excitement."""
        stock = "fall" if moment.fall else "near fall" if moment.near_fall else moment.kind
        is_exciting = stock in ("fall", "near fall", "finisher", "finisher reversed", "reversal")
        if not is_exciting or self.voice.said[f"remark {stock}"] or not self.voice.pick(3, stock):
            return ""
        remark = self.voice.remark(stock, moment.doer, moment.other)
        if self.setting.announcers[1:] and self.voice.pick(2, "reply", stock):
            return f"{remark} {self.voice.remark('reply')}"
        return remark

    def _afterwards(self, chosen: Collection[Detail]) -> Iterator[str]:
        voice, result, final = self.voice, self.result, self.moments[-1]
        if voice.pick(3, "verdict apart"):
            yield "¶"
        who, s = self._victors()
        if result.winner is None:
            yield voice.say("draw", who)
        else:
            side = self.bout.sides[result.winner]
            by = result.by if self.shape == "foul" else self.setting.finish or result.by
            stock = "verdict" if by == result.by else "verdict worded"
            yield voice.say(stock, side_name(side, self.setting, in_full=True), s=s, by=by)
        if "moral" in chosen:
            yield voice.say(f"moral {self.shape}", who, s=s)
            yield self._top_eliminator()
        if "arena" in chosen and self.arena:
            arena = self.arena[0].lower() + self.arena[1:]
            yield voice.say("arena", final.doer, arena=arena)
        manner = f" {self.shape}" if self.shape in _NO_FALL else ""
        for detail, name in (("loser", final.other), ("winner", final.doer)):
            if detail in chosen:
                yield voice.say(detail + manner, name)
        yield from (voice.say(detail) for detail in _LAST_RESORTS if detail in chosen)
        if "last word" in chosen:
            yield self._last_word(final.doer)

    def meaning(self) -> str:
        who, s = self._victors()
        said = (
            self.voice.say(m.stock, who, "", (), s=s, **m.details) for m in self.setting.meanings
        )
        return " ".join(" ".join(said).split())

    def _victors(self) -> tuple[str, str]:
        """Or those who drew, and the ending of a verb that follows."""
        result = self.result
        sides = [self.bout.sides[n] for n in result.winning_sides or result.drawn_sides]
        who = some_of([side_name(side, self.setting) for side in sides], 4)
        return who, "" if sides[1:] or sides[0][1:] else "s"

    def _top_eliminator(self) -> str:
        if len(self.result.falls) <= 3:
            return ""
        (leader, most), *others = Counter(fall.winner for fall in self.result.falls).most_common(2)
        is_alone = not any(count == most for _, count in others)
        return self.voice.say("top eliminator", leader) if is_alone else ""

    def _last_word(self, winner: str) -> str:
        """Announcers who take a side cheer for their own."""
        if not self.setting.announcers:
            return ""
        announcer = self.setting.announcers[-1]
        leanings = {self.setting.bio(name).alignment for name in (announcer, winner)}
        mood = "sour" if leanings == {"face", "heel"} else "glad"
        stock = f"remark {self.shape if self.shape in _NO_FALL else mood}"
        return self.voice.quote(announcer, self.voice.say(stock, winner))
