"""Proposing a whole card. The same week and seed always give the same one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from league.booking.drawing import Lots
from league.booking.notes import left_over, notes_on, points_on_offer, second_matches
from league.booking.search import Draft, Search, Side
from league.booking.shapes import Order, Shape, shapes
from league.booking.week import (
    MOST_MATCHES_EACH,
    Billing,
    Proposal,
    Talent,
    Week,
    may_meet,
    opponents,
    pairing,
)
from legion.engine.match_types import MatchType
from matches.shows.kinds import OrderType

MOST_STEPS_IN_ALL = 40_000


def propose(week: Week) -> Proposal:
    lots = Lots(week.seed)
    orders, dropped = _standing_orders(week)
    card = lots.shuffled(_team_matches(week, orders, lots))
    booked = [one.id for match in card for one in match.wrestlers]
    extra = undercard(week, booked, week.most_matches - len(card), lots)
    card = [*extra, *card]
    notes = (*dropped, *notes_on(week, card, orders), *second_matches(extra, booked))
    return Proposal(tuple(card), left_over(week, card), notes)


def propose_under_the_zenith(week: Week) -> Proposal:
    """The rest of the card, where one match has everyone on a team."""
    booked = [one.id for one in week.roster if one.team is not None and not one.is_absent]
    extra = undercard(week, booked, week.most_matches - 1, Lots(week.seed))
    left = tuple((one, why) for one, why in left_over(week, extra) if one.id not in booked)
    return Proposal(tuple(extra), left, tuple(second_matches(extra, booked)))


def order_problem(kind: OrderType | None, one: Talent | None, other: Talent | None) -> str:
    """Why a challenge or a pair can't stand, if it can't. None is a wrestler who isn't active."""
    if one is None or other is None:
        return "One of them is no longer active, or has an unfinished sheet."
    for wrestler in (one, other):
        if wrestler.team is None:
            return f"{wrestler.name} isn't on a team."
        if wrestler.is_absent:
            return f"{wrestler.name} is absent that week."
    both = f"{one.name} and {other.name}"
    if one.id == other.id:
        return f"{one.name} has been chosen twice."
    if kind is OrderType.PAIR:
        return "" if one.team == other.team else f"{both} aren't on the same team."
    if one.team == other.team:
        return f"{both} are on the same team."
    return "" if may_meet(one, other) else f"{both} have the same handler."


def _standing_orders(week: Week) -> tuple[list[Order], list[str]]:
    by_id = {one.id: one for one in week.roster}
    what = week.plan.orders
    orders: list[Order] = []
    dropped = []
    for ids in week.orders if what else ():
        one, other = by_id.get(ids[0]), by_id.get(ids[1])
        problem = order_problem(what, one, other)
        if not problem and any(one in order or other in order for order in orders):
            problem = f"One of them is in another {what}."
        if one and other and not problem:
            orders.append((one, other))
        else:
            names = " and ".join(wrestler.name for wrestler in (one, other) if wrestler)
            dropped.append(f"A {what}{f' with {names}' if names else ''} was dropped. {problem}")
    return orders, dropped


def _team_matches(week: Week, orders: Sequence[Order], lots: Lots) -> list[Billing]:
    """Search the most promising shape, and others only while they might do better."""
    members = {one.id for one in week.roster if one.team is not None and not one.is_absent}

    def faults(shape: Shape, card: Sequence[Billing]) -> tuple[int, int]:
        booked = {one.id for match in card for one in match.wrestlers}
        on_offer = points_on_offer(week, card)
        offers = [on_offer[team] for team in shape.squads]
        return len(members - booked), sum(max(offers) - offer for offer in offers)

    promising = sorted(
        (
            (faults(shape, [_billed(match) for match in shape.card]), shape)
            for shape in shapes(week, orders, lots)
            if len(shape.card) <= week.most_matches
        ),
        key=lambda entry: entry[0],
    )
    best: list[Billing] = []
    fewest, steps = None, 0
    for promise, shape in promising:
        if (fewest is not None and fewest <= promise) or steps >= MOST_STEPS_IN_ALL:
            break
        search = Search(week, shape.card, shape.squads, lots)
        steps += search.steps
        card = [
            _billed(match)
            for match in search.best()
            if all(may_meet(*pair) for pair in opponents(match.line_up))
        ]
        if fewest is None or faults(shape, card) < fewest:
            best, fewest = card, faults(shape, card)
    return best


def _billed(match: Draft) -> Billing:
    """Two wrestlers with no partners have a singles match, whatever the week."""
    sizes = [len(side) for side in match.line_up]
    return Billing(match.type if match.type.fits(sizes) else MatchType.SINGLES, match.line_up)


def undercard(week: Week, booked: Iterable[int], room: int, lots: Lots) -> list[Billing]:
    """Matches for no points, so that whoever the teams' matches leave out has one too.

    `booked` has an id for each place on the card so far, which has `room` for more matches.
    """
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
