"""Matches for no points, so that whoever the teams' matches leave out has one too."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from league.booking.drawing import Lots
from league.booking.search import Draft, Search, Side
from league.booking.week import MOST_MATCHES_EACH, Billing, Talent, Week, may_meet, pairing
from legion.engine.match_types import MatchType


def undercard(week: Week, booked: Iterable[int], room: int, lots: Lots) -> list[Billing]:
    """`booked` has an id for each place on the card so far, which has `room` for more matches."""
    times = Counter(booked)
    present = lots.shuffled(one for one in week.roster if not one.is_absent)
    present.sort(key=lambda one: (-one.sat_out, one.matches))
    agents = [one for one in present if one.team is None and not times[one.id]]
    line_ups = list(_among(agents[: 2 * room], week, lots))
    times.update(one.id for line_up in line_ups for one in line_up)
    for one in present:
        if times[one.id] or len(line_ups) >= room:
            continue
        free = [o for o in present if may_meet(one, o) and times[o.id] < MOST_MATCHES_EACH]
        if free:
            met = {o.id: week.wrestlers_met.get(pairing(one.id, o.id), 0) for o in free}
            other = min(free, key=lambda o: (times[o.id], met[o.id]))
            line_ups.append([one, other])
            times.update([one.id, other.id])
    return [
        Billing(
            MatchType.natural_for([1] * len(line_up)),
            tuple((one,) for one in line_up),
            is_exhibition=True,
        )
        for line_up in line_ups
    ]


def _among(agents: Sequence[Talent], week: Week, lots: Lots) -> Iterator[list[Talent]]:
    """Singles, and a three-way if they are odd."""
    # Dealing each handler's wrestlers in a run spreads them over different matches.
    stable = Counter(one.handler for one in agents)
    agents = sorted(agents, key=lambda one: (-stable[one.handler], one.handler or 0))
    count = len(agents) // 2
    drafts = [
        Draft(MatchType.SINGLES, tuple(Side((one,)) for one in agents[first::count]))
        for first in range(count)
    ]
    for match in Search(week, drafts, {}, lots).best():
        line_up: list[Talent] = []
        for (one,) in match.line_up:
            if all(may_meet(one, other) for other in line_up):
                line_up.append(one)
        if len(line_up) > 1:
            yield line_up
