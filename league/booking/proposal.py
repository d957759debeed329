"""Proposing a whole card. The same week and seed always give the same one."""

from collections.abc import Sequence

from league.booking.drawing import Lots
from league.booking.notes import left_over, notes_on, points_on_offer, second_matches
from league.booking.search import Draft, Search
from league.booking.shapes import Order, Shape, shapes
from league.booking.undercard import undercard
from league.booking.week import Billing, Proposal, Talent, Week, may_meet, opponents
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
        return "One of them is no longer active."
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
