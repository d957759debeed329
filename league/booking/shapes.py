"""The shape of a card: who is lent to whom, and how many sides each team has in each type."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import gcd

from league.booking.drawing import Lots
from league.booking.search import Draft, Side
from league.booking.week import MOST_MATCHES_EACH, Talent, Week
from legion.engine.match_types import MatchType
from matches.shows.kinds import OrderType

Squads = Mapping[int, Sequence[Talent]]
Order = tuple[Talent, Talent]


@dataclass(frozen=True)
class Shape:
    squads: Squads
    """Each team that can field anyone, with its loans."""
    card: Sequence[Draft]


def shapes(week: Week, orders: Sequence[Order], lots: Lots) -> Iterator[Shape]:
    """First cards that seat the largest team once each, then ever longer ones."""
    present = lots.shuffled(one for one in week.roster if not one.is_absent)
    members = {
        team: [one for one in present if one.team == team] for team in lots.shuffled(week.teams)
    }
    agents = [one for one in present if one.team is None]
    largest = max(map(len, members.values()), default=0)
    can_pair = largest > 1 or len(agents) >= sum(2 - len(squad) for squad in members.values())
    usual = week.plan.types[0]
    if (usual.has_partners and not can_pair) or usual.form.sides > max(2, len(members)):
        usual = MatchType.SINGLES
    width = usual.form.width
    fewest = max(1, -(-largest // width))
    for sides in range(fewest, fewest * MOST_MATCHES_EACH + 1):
        squads = _with_loans(members, agents, sides * width)
        if week.plan.is_drawn:
            for _ in range(2):
                if spun := _spin(week.plan.types, squads, sides, lots):
                    yield Shape(squads, _deal(squads, spun, (), week.plan.orders))
        yield Shape(squads, _deal(squads, {usual: sides}, orders, week.plan.orders))


def _with_loans(members: Squads, agents: Sequence[Talent], places: int) -> Squads:
    """The shortest team borrows first, and not from a handler who writes for a rival."""
    squads = {team: list(squad) for team, squad in members.items()}
    free = list(agents)
    while free and squads:
        team = min(squads, key=lambda team: len(squads[team]))
        if len(squads[team]) >= places:
            break
        rivals = {one.handler for other in squads if other != team for one in squads[other]}
        rivals.discard(None)
        agent = min(free, key=lambda one: (one.handler in rivals, one.matches))
        free.remove(agent)
        squads[team].append(replace(agent, team=team))
    return {team: squad for team, squad in squads.items() if squad}


def _spin(
    wheel: Sequence[MatchType], squads: Squads, places: int, lots: Lots
) -> dict[MatchType, int]:
    """Draw types in rounds that every team shares alike, so that the points on offer are equal."""
    rounds = {}
    for kind in wheel:
        sides, width = kind.form.sides, kind.form.width
        if sides <= len(squads) and all(len(squad) >= width for squad in squads.values()):
            rounds[kind] = sides // gcd(sides, len(squads)) * width
    fillable = {0}
    for total in range(1, places + 1):
        if any(total - length in fillable for length in rounds.values()):
            fillable.add(total)
    drawn: Counter[MatchType] = Counter()
    while places and places in fillable:
        kind = lots.pick([kind for kind, length in rounds.items() if places - length in fillable])
        drawn[kind] += rounds[kind] // kind.form.width
        places -= rounds[kind]
    return drawn


def _deal(
    squads: Squads,
    sides_each: Mapping[MatchType, int],
    orders: Sequence[Order],
    kind: OrderType | None,
) -> list[Draft]:
    """A first card, on which no team meets itself. The search does the rest."""
    booked = Counter(one for order in orders for one in order)
    challenges = orders if kind is OrderType.CHALLENGE else ()
    pairs = list(orders) if kind is OrderType.PAIR else []
    card = [Draft(MatchType.SINGLES, (Side((a,)), Side((b,))), True) for a, b in challenges]
    challenged = Counter(one.team for order in challenges for one in order)
    room = {team: len(squads[team]) * MOST_MATCHES_EACH - challenged[team] for team in squads}

    def side_of(team: int, width: int) -> Side:
        if pair := next((pair for pair in pairs if pair[0].team == team), None):
            pairs.remove(pair)
            return Side(pair, is_ordered=True)
        freshest = tuple(sorted(squads[team], key=lambda one: booked[one])[:width])
        booked.update(freshest)
        return Side(freshest)

    for match_type, each in sides_each.items():
        corners = match_type.form.sides
        widths = {team: min(match_type.form.width, len(squads[team])) for team in squads}
        counts = {team: min(each - challenged[team], room[team] // widths[team]) for team in squads}
        while counts and (
            (total := sum(counts.values())) % corners or max(counts.values()) * corners > total
        ):
            counts[max(counts, key=lambda team: (counts[team], -len(squads[team])))] -= 1
        sides = [side_of(team, widths[team]) for team in squads for _ in range(counts[team])]
        for team, count in counts.items():
            room[team] -= count * widths[team]
        matches = len(sides) // corners
        card += [Draft(match_type, tuple(sides[first::matches])) for first in range(matches)]
    return card
