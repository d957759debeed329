"""From what is said of a match to its sides, its type and its winner."""

from collections import Counter
from collections.abc import Sequence

from league.seasons.past_results import PastResult
from league.seasons.result_lines.lines import By, Said
from league.seasons.result_lines.vocabulary import NO_POINTS, VERBS
from legion.core.refusals import Refusal
from legion.engine.bout import line_up_problem
from legion.engine.match_types import MatchType
from matches.shows.card import Booking
from matches.shows.models import TYPES, ZENITH
from roster.wrestlers.models import Wrestler


def result_of(said: Said, on_teams: Sequence[Wrestler]) -> PastResult:
    verbs = [one.joined_by for one in said.mentions if one.joined_by in VERBS]
    if (len(verbs) > 1 and set(verbs) != {"vs"}) or not (verbs or said.is_decided):
        raise Refusal("Write one “beat” or “drew”, with wrestlers on each side of it.")
    if not said.is_decided:
        raise Refusal("This match has no result. Write the winner below it, as “Winner: Ann”.")
    is_zenith = ZENITH in said.hinted_kinds
    sides = _sides(said, on_teams, everyone_alone=is_zenith or _is_each_for_themselves(said))
    for wrestler, times in Counter(one for side in sides for one in side).items():
        if times > 1:
            raise Refusal(f"{wrestler} is in this match twice.")
    sizes = [len(side) for side in sides]
    if any(one.joined_by == "and" for one in said.mentions) and len(set(sizes)) > 1:
        raise Refusal("“and” could mean either: put & between partners, a comma between sides.")
    winners = [number for number, side in enumerate(sides) if said.winners.intersection(side)]
    if len(winners) > 1 and not is_zenith:
        raise Refusal("One side wins a match. Put & between partners.")
    booking = Booking(
        ZENITH if is_zenith else _type(said, sizes),
        sides,
        is_exhibition=NO_POINTS in said.hinted_kinds,
        loans={
            m.wrestler: m.stands_in_for for m in said.mentions if m.wrestler and m.stands_in_for
        },
    )
    return PastResult(booking, winners, said.by or By.DECISION)


def _is_each_for_themselves(said: Said) -> bool:
    """Then "and" joins opponents: "Ann beat Bo, Cy and Di", or "Ann and Bo went to a draw"."""
    joins = [one.joined_by for one in said.mentions[:-1]]
    if not set(joins) & set(VERBS):
        return "&" not in joins or len(joins) == 1
    hinted = [kind for kind in MatchType if kind in said.hinted_kinds]
    if any(kind.fits([1] * len(said.mentions)) for kind in hinted) and len(said.winners) <= 1:
        return True
    return joins[0] in VERBS and set(joins[1:-1]) == {","} and joins[-1] == "and"


def _sides(
    said: Said, on_teams: Sequence[Wrestler], *, everyone_alone: bool
) -> list[list[Wrestler]]:
    sides: list[list[Wrestler]] = [[]]
    named = said.wrestlers
    for mention in said.mentions:
        if mention.wrestler:
            sides[-1].append(mention.wrestler)
        else:
            sides += [[other] for other in on_teams if other not in named]
        if everyone_alone or mention.joined_by not in ("&", "and"):
            sides.append([])
    return [side for side in sides if side]


def _type(said: Said, sizes: Sequence[int]) -> str:
    # A "tornado tag" is a tornado, and the later types are the more particular.
    hinted = [kind for kind in MatchType if kind in said.hinted_kinds and kind.fits(sizes)]
    kind = hinted[-1] if hinted else MatchType.natural_for(sizes)
    if said.named_kind in TYPES:
        kind = MatchType(said.named_kind)
    if problem := line_up_problem(kind, sizes):
        raise Refusal(problem)
    return kind.value
