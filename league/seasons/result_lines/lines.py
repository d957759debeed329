"""What one line says.

A ring name can hold a comma, an ampersand or the word "beat", so a line is read against the
roster, and one that can be read in two ways is refused.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

from league.seasons.names import Names, Words
from league.seasons.result_lines import vocabulary as words
from legion.core.refusals import Refusal
from legion.engine.legality import MAX_NAME_LENGTH
from matches.results.models import Outcome
from matches.shows.card import MAX_ZENITH_ENTRANTS
from matches.shows.models import ZENITH
from roster.seasons.models import Season
from roster.teams.models import Membership, Team
from roster.wrestlers.models import Wrestler

By = Outcome.By

_LONGEST_LABEL = 200
_MOST_WORDS_IN_A_NAME = 5
_MOST_WORDS_IN_A_TERSE_LINE = 12


@dataclass(frozen=True)
class Mention:
    wrestler: Wrestler | None
    """None stands for everyone else who is on a team."""
    stands_in_for: Team | None = None
    joined_by: str = ""
    """The kind of word or sign after the name, from `JOINS`."""
    join: str = ""
    unused: tuple[str, ...] = ()


@dataclass
class Said:
    """A match, or a verdict on the one above it, or just some names."""

    mentions: list[Mention]
    is_a_match: bool = False
    winners: set[Wrestler] = field(default_factory=set)
    by: By | None = None
    named_kind: str = ""
    """From a label that says nothing else, so it must fit."""
    hinted_kinds: set[str] = field(default_factory=set)
    may_be_detail: bool = False
    """As "Al pinned Bea" is, below the result of their tag match."""
    is_plain_verdict: bool = False
    """It can't be commentary, so it needs its match."""
    unused: list[str] = field(default_factory=list)

    @property
    def wrestlers(self) -> set[Wrestler]:
        return {one.wrestler for one in self.mentions if one.wrestler}

    @property
    def is_decided(self) -> bool:
        return bool(self.winners or self.by)

    def settle(self, later: "Said") -> bool:
        """Take its result from later words, if that is what they give."""
        if not later.mentions and later.by in words.SOMEBODY_WINS:
            fits = bool(self.winners) and not self.by
        elif self.is_decided:
            is_detail = later.may_be_detail and later.wrestlers <= self.wrestlers
            fits = bool(later.winners) and later.winners <= self.winners
            fits &= not later.is_a_match or (is_detail and self.by in (None, later.by))
        else:
            fits = later.is_decided and later.wrestlers <= self.wrestlers
        if fits:
            self.winners |= later.winners
            self.by = later.by or self.by
        return fits


class LineReader:
    def __init__(self, season: Season) -> None:
        roster = list(Wrestler.objects.active().only("name"))
        self.names = Names(roster)
        self.teams = {Words(team.name).text: team for team in season.teams.all()}
        team_of = Membership.objects.teams_by_wrestler(season)
        self.on_teams = [wrestler for wrestler in roster if wrestler.pk in team_of]

    def read(self, line: Words, *, is_a_tail: bool = False) -> Said | None:
        """None for a heading, or for commentary."""
        verb = words.PLAINLY_A_RESULT.search(line.text)
        labels = words.LABEL_END.finditer(line.text, 0, _LONGEST_LABEL)
        is_verdict = words.WINNER.search(line.text, 0, verb.start()) if verb else None
        starts = [
            one.end() for one in labels if not verb or is_verdict or one.end() <= verb.start()
        ]
        stuck_at = 0
        for start in (0, *starts):
            mentions, end = self._mentions(line, start)
            if not mentions:
                stuck_at = max(stuck_at, end)
            elif words.ANOTHER_DAY.match(line.text) or words.NEAR_FALL.match(line.text, end):
                return None
            else:
                return self._said(line, start, mentions, end, is_a_tail)
        if words.METHOD.match(line.text):
            by, rest = _ending(line, {**words.NOBODY_WINS, **words.SOMEBODY_WINS})
            return Said([], by=by, unused=rest)
        is_verdict_alone = words.RESULT.search(line.text) or line.text.count(" ") <= 6
        if is_verdict_alone and not self.names_in(line):
            by, rest = _ending(line, words.NOBODY_WINS)
            if by:
                return Said([], by=by, unused=rest)
        is_sure = words.SURELY_A_RESULT.search(line.text)
        is_stuck_on_a_name = not (verb and verb.start() == stuck_at > 0)
        if is_stuck_on_a_name and (
            is_sure or words.WINNER.match(line.text) or (verb and self.names_in(line))
        ):
            self._refuse_unknown_name(line, stuck_at, is_first=stuck_at in (0, *starts))
        if is_sure:
            raise Refusal("This result can't be read. Check its names, or write “Ann def. Bo”.")
        return None

    def may_be_a_result(self, line: Words) -> bool:
        """Of a line that wasn't read as one."""
        if words.OVERTURNED.search(line.text):
            return True
        names = self.names_in(line)
        is_terse = line.text.count(" ") <= _MOST_WORDS_IN_A_TERSE_LINE
        return bool((names > 1 and is_terse) or (names and words.OF_A_RESULT.search(line.text)))

    def names_in(self, line: Words) -> int:
        starts = (word.start() for word in re.finditer(r"\S+", line.text))
        return sum(any(self.names.ends_from(line, start)) for start in starts)

    def _refuse_a_second_result(self, said: Said, tail: Words) -> None:
        if words.OVERTURNED.search(tail.text):
            raise Refusal("This result was changed. Write only the one that stands.")
        for stop in words.NEXT_SENTENCE.finditer(tail.text, 0, _LONGEST_LABEL):
            mentions, _ = self._mentions(tail, stop.end())
            is_a_match = any(one.joined_by in words.VERBS for one in mentions)
            if is_a_match and not Said(mentions).wrestlers & said.wrestlers:
                raise Refusal("Put each match on a line of its own.")

    def _refuse_unknown_name(self, line: Words, start: int, *, is_first: bool) -> None:
        """Unless what stands there is a sentence, as in "Bo swore to beat Ann"."""
        gaps = [gap.end() for gap in re.compile(" ").finditer(line.text, start)]
        patterns = (words.PLAINLY_A_RESULT, re.compile(r"$|[-,&(>.!] |(?:and|over|d) "))
        ends = (at for at in gaps if any(one.match(line.text, at) for one in patterns))
        within = (",", ".") if is_first else ()
        end = next((at for at in ends if not line.text.startswith(within, at)), start)
        unknown = Words(line.as_typed(start, end))
        length = unknown.text.count(" ")
        if length <= (2 if self.names_in(unknown) else _MOST_WORDS_IN_A_NAME):
            name = unknown.typed[:MAX_NAME_LENGTH]
            raise Refusal(f"“{name}” isn't an active wrestler." if name else "A name is missing.")

    def _mentions(self, line: Words, start: int) -> tuple[list[Mention], int]:
        """The longest run of names, and where it ends. With none, how far the reading got."""
        # Up to two ways of reading the line as far as each place where a name could start.
        readings: dict[int, list[list[Mention]]] = {start: [[]]}
        whole: dict[int, list[list[Mention]]] = {}
        while readings:
            befores = readings.pop(start := min(readings))[:2]
            if len(befores[0]) >= MAX_ZENITH_ENTRANTS:
                raise Refusal(f"A match can have {MAX_ZENITH_ENTRANTS} wrestlers.")
            for (*partners, last), end in self._named(line, start):
                asides = words.ASIDES.match(line.text, end)
                after = asides.end() if asides else end
                if words.TAIL.match(line.text, after):
                    whole.setdefault(end, []).extend([*one, *partners, last] for one in befores)
                unused = (*last.unused, line.as_typed(end, after))
                for name, pattern in words.JOINS.items():
                    if join := pattern.match(line.text, after):
                        joined = replace(last, joined_by=name, join=join[0], unused=unused)
                        ways = ([*one, *partners, joined] for one in befores)
                        readings.setdefault(join.end(), []).extend(ways)
        if not whole:
            return [], start
        if len(whole[end := max(whole)]) > 1:
            raise Refusal("The names can be read in two ways. Put them in another order.")
        return whole[end][0], end

    def _named(self, line: Words, start: int) -> Iterator[tuple[list[Mention], int]]:
        ends = list(self.names.ends_from(line, start))
        for end in ends:
            wrestler = self.names.find(line.as_typed(start, end))
            if (loan := words.LOAN.match(line.text, end)) and loan[1] in self.teams:
                yield [Mention(wrestler, self.teams[loan[1]])], loan.end()
            elif loan:
                raise Refusal(f"“{line.as_typed(*loan.span(1))}” isn't one of the season's teams.")
            else:
                yield [Mention(wrestler)], end
        if everyone := words.EVERYONE.match(line.text, start):
            yield [Mention(None)], everyone.end()
        elif not ends and (team := words.TEAM_NAME.match(line.text, start)):
            yield from islice(self._members(line, team), 1)

    def _members(self, line: Words, team: re.Match[str]) -> Iterator[tuple[list[Mention], int]]:
        """As in "The Night Watch (Ann & Al)"."""
        end = line.text.find(") ", team.end(), team.end() + 8 * MAX_NAME_LENGTH)
        listed = re.split(r",? (?:&|and) |[,&/]", line.as_typed(team.end(), max(end, team.end())))
        members = [self.names.find(name.strip()) for name in listed]
        if len(members) > 1 and all(members):
            name = line.as_typed(team.start(), team.end() - len("( "))
            partners = [Mention(one, joined_by="&") for one in members[:-1]]
            yield [*partners, Mention(members[-1], unused=(name,))], end + len(") ")

    def _said(
        self, line: Words, start: int, mentions: list[Mention], end: int, is_a_tail: bool
    ) -> Said:
        label, tail = Words(line.as_typed(0, start)), Words(line.as_typed(end))
        verbs = [n for n, mention in enumerate(mentions) if mention.joined_by in words.VERBS]
        verb = mentions[verbs[0]].joined_by if verbs else ""
        said = Said(mentions, is_a_match=bool(verbs))
        said.named_kind = _kind_named_by(label)
        said.hinted_kinds = _kinds_in(label) | (_kinds_in(tail) - {ZENITH})
        said.unused = [] if said.named_kind else [label.typed]
        said.unused += [one for mention in mentions for one in mention.unused]
        rest = [tail.typed]
        if verb in ("beat", "lost"):
            ahead = mentions[: verbs[0] + 1] if verb == "beat" else mentions[verbs[0] + 1 :]
            said.winners = Said(ahead).wrestlers
            said.by, rest = _ending(tail, words.SOMEBODY_WINS)
            by_verb, _ = _ending(Words(mentions[verbs[0]].join), words.SOMEBODY_WINS)
            if by_verb and by_verb != said.by:
                said.by, rest = by_verb, [tail.typed]
            said.may_be_detail = bool(by_verb) and not re.search(r"\d|match", label.text)
        elif not verb and (words.WINNER.search(label.text) or words.WINS.match(tail.text)):
            said.winners = said.wrestlers
            said.by, rest = _ending(tail, words.SOMEBODY_WINS)
            by_label, said.unused[:1] = _ending(label, words.SOMEBODY_WINS)
            said.by = said.by or by_label
            said.is_plain_verdict = bool(said.by or words.WINNER.search(label.text))
        elif verb == "vs" and not is_a_tail and (later := self.read(tail, is_a_tail=True)):
            rest = later.unused if said.settle(later) else rest
        if not said.is_decided and len(mentions) > 1:
            said.by, rest = _ending(tail, words.NOBODY_WINS)
            said.by = said.by or (By.DRAW if verb == "drew" else None)
            said.is_a_match |= bool(said.by) or not (label.text or tail.text)
        if said.is_decided:
            self._refuse_a_second_result(said, tail)
        said.unused += rest
        return said


def _kinds_in(said: Words) -> set[str]:
    return {kind for pattern, kind in words.KINDS.items() if pattern.search(said.text)}


def _kind_named_by(label: Words) -> str:
    bare = re.sub(r"^(?:[-•] |\d+ [.)] )|: $", "", label.text)
    return next((kind for pattern, kind in words.KINDS.items() if pattern.fullmatch(bare)), "")


def _ending(said: Words, endings: Mapping[By, re.Pattern[str]]) -> tuple[By | None, list[str]]:
    """And the words on each side of it. One after "by" is surer than one in a move's name."""
    found = [(by, one) for by, pattern in endings.items() if (one := pattern.search(said.text))]
    if not found:
        return None, [said.typed]
    by, one = min(found, key=lambda pair: (not pair[1]["lead"], pair[1].start()))
    return by, [said.as_typed(0, one.start()), said.as_typed(one.end())]
