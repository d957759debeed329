"""Reading past results that are typed a match to a line, such as "Ann & Al beat Bo & Bea".

A ring name can hold a comma, an ampersand or the word "beat", so a line is read against the
roster, and one that can be read in two ways is refused.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from league.seasons.past_results import PastResult
from legion.core.refusals import Refusal
from legion.core.text import name_key
from legion.engine.bout import line_up_problem
from legion.engine.legality import MAX_NAME_LENGTH
from legion.engine.match_types import MatchType
from matches.shows.card import MAX_MATCHES, MAX_ZENITH_ENTRANTS, Booking
from matches.shows.models import TYPES, ZENITH
from roster.seasons.models import Season
from roster.teams.models import Membership, Team
from roster.wrestlers.models import Wrestler

MAX_LENGTH = 50_000
MOST_PROBLEMS = 20
EVERYONE = "everyone"
NO_POINTS = "no points"

_BEAT, _DREW = r"beats?|def\.?|defeat(?:s|ed)", r"drew(?: with)?"
# The space after a word is left, since in "Nancy Drew beat Bo" it belongs to two of them.
_JOIN = re.compile(rf" ?([,&]) ?| (and|{_BEAT}|{_DREW})(?= )|\.?$")
_LOAN = re.compile(r"(.+) \(for (.+)\)")
_BULLET = re.compile(r"(?:[-*•]|\d{1,3}[.)]) ")
_HEADINGS = {
    **{name_key(label): kind for kind, label in TYPES.items()},
    **{kind: kind for kind in TYPES},
    **dict.fromkeys([NO_POINTS, "exhibition"], NO_POINTS),
}
_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def _key(text: str) -> str:
    """Word by word, since a whole line is longer than a name's key may be."""
    return " ".join(filter(None, map(name_key, text.split()))).translate(_PLAIN_QUOTES)


@dataclass(frozen=True)
class _Mention:
    wrestler: Wrestler | None
    """None stands for everyone else who is on a team."""
    stands_in_for: Team | None
    joined_by: str
    """The word or sign after the name."""


class _Reader:
    def __init__(self, season: Season) -> None:
        roster = list(Wrestler.objects.bookable().only("name"))
        self.wrestlers = {_key(wrestler.name): wrestler for wrestler in roster}
        self.teams = {_key(team.name): team for team in season.teams.all()}
        self.team_of: Mapping[int, Team] = Membership.objects.teams_by_wrestler(season)
        self.on_teams = [wrestler for wrestler in roster if wrestler.pk in self.team_of]

    def result(self, line: str) -> PastResult:
        line = _key(line)
        if (bullet := _BULLET.match(line)) and not any(map(line.startswith, self.wrestlers)):
            line = line[bullet.end() :]
        heading, colon, rest = line.partition(":")
        kind = ""
        if colon and heading.strip() in _HEADINGS:
            kind, line = _HEADINGS[heading.strip()], rest.strip()
        return self._match(self._mentions(line), kind)

    def _mentions(self, line: str) -> list[_Mention]:
        joins = list(_JOIN.finditer(line))
        if len(joins) > 2 * MAX_ZENITH_ENTRANTS:
            raise Refusal(f"A match can have {MAX_ZENITH_ENTRANTS} wrestlers.")
        # Up to two ways of reading the line as far as each place where a name could start.
        readings: dict[int, list[list[_Mention]]] = {0: [[]]}
        for join in joins:
            ways = (
                [*before, mention]
                for start, befores in readings.items()
                if 0 < join.start() - start <= 2 * MAX_NAME_LENGTH
                for mention in self._named(
                    line[start : join.start()].strip(), join[1] or join[2] or ""
                )
                for before in befores
            )
            if found := list(islice(ways, 2)):
                readings[join.end()] = [*readings.get(join.end(), []), *found]
        whole = readings.get(len(line), [])
        if len(whole) > 1:
            raise Refusal("The names can be read in two ways. Put them in another order.")
        if not whole:
            unknown = _JOIN.split(line[max(readings) :])[0].strip()[:MAX_NAME_LENGTH]
            raise Refusal(
                f"“{unknown}” isn't an active wrestler. Write the winner, “beat”, then the loser."
            )
        return whole[0]

    def _named(self, text: str, joined_by: str) -> Iterator[_Mention]:
        if text in self.wrestlers or text == EVERYONE:
            yield _Mention(self.wrestlers.get(text), None, joined_by)
        elif (
            (loan := _LOAN.fullmatch(text)) and loan[1] in self.wrestlers and loan[2] in self.teams
        ):
            yield _Mention(self.wrestlers[loan[1]], self.teams[loan[2]], joined_by)

    def _match(self, mentions: list[_Mention], kind: str) -> PastResult:
        verbs = [m.joined_by for m in mentions if m.joined_by not in ("", ",", "&", "and")]
        if len(verbs) != 1 or mentions[-1].joined_by:
            raise Refusal("Write one “beat” or “drew”, with wrestlers on each side of it.")
        named = [mention.wrestler for mention in mentions if mention.wrestler]
        sides: list[list[Wrestler]] = [[]]
        winners = 0
        for mention in mentions:
            if mention.wrestler:
                sides[-1].append(mention.wrestler)
            else:
                sides += [[other] for other in self.on_teams if other not in named]
            if mention.joined_by == verbs[0]:
                winners = sum(map(bool, sides))
            if kind == ZENITH or mention.joined_by not in ("&", "and"):
                sides.append([])
        sides = [side for side in sides if side]
        sizes = [len(side) for side in sides]
        if any(mention.joined_by == "and" for mention in mentions) and len(set(sizes)) > 1:
            raise Refusal("“and” could mean either: put & between partners, a comma between sides.")
        is_draw = re.fullmatch(_DREW, verbs[0])
        if winners > 1 and kind != ZENITH and not is_draw:
            raise Refusal("One side wins a match. Put & between partners.")
        match_type = kind if kind in TYPES else MatchType.natural_for(sizes).value
        if kind != ZENITH and (problem := line_up_problem(MatchType(match_type), sizes)):
            raise Refusal(problem)
        for wrestler, times in Counter(w for side in sides for w in side).items():
            if times > 1:
                raise Refusal(f"{wrestler} is in this match twice.")
        loans = {m.wrestler: m.stands_in_for for m in mentions if m.wrestler and m.stands_in_for}
        booking = Booking(match_type, sides, is_exhibition=kind == NO_POINTS, loans=loans)
        return PastResult(booking, [] if is_draw else list(range(winners)))


def read_results(text: str, season: Season) -> list[PastResult]:
    """Or a refusal that names each line at fault."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if _key(line)]
    if len(text) > MAX_LENGTH or len(lines) > MAX_MATCHES:
        raise Refusal(
            f"A week can have {MAX_MATCHES} matches, in {MAX_LENGTH:,} characters.", field="results"
        )
    reader = _Reader(season)
    results, problems = [], []
    for number, line in lines:
        try:
            results.append(reader.result(line))
        except Refusal as refusal:
            problems.append(f"Line {number}: {refusal}")
    if problems:
        raise Refusal(*problems[:MOST_PROBLEMS], field="results")
    return results
