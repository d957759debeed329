"""What a proposal tells the booker: who is left over, and what had to give."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from league.booking.week import Billing, Talent, Week, opponents, pairing
from legion.engine.phrases import join_names
from matches.shows.kinds import OrderType


def points_on_offer(week: Week, card: Sequence[Billing]) -> Counter[int | None]:
    """What each team would score if it won everything."""
    offers: Counter[int | None] = Counter()
    for match in card:
        for wrestler in () if match.is_exhibition else match.wrestlers:
            offers[wrestler.team] += week.win_points.get(match.type.value, 0)
    return offers


def left_over(week: Week, card: Sequence[Billing]) -> tuple[tuple[Talent, str], ...]:
    booked = {one.id for match in card for one in match.wrestlers}
    return tuple(
        (one, why_left_over(one, len(card), week.most_matches))
        for one in week.roster
        if one.id not in booked
    )


def why_left_over(wrestler: Talent, matches: int, most_matches: int) -> str:
    if wrestler.is_absent:
        return "is absent"
    if matches >= most_matches:
        return f"doesn't fit: a card can have {most_matches} matches"
    return "has nobody left to face, apart from teammates and their own handler's wrestlers"


def notes_on(
    week: Week, card: Sequence[Billing], orders: Sequence[tuple[Talent, Talent]]
) -> Iterator[str]:
    agents = {one.id for one in week.roster if one.team is None}
    scoring = [match for match in card if not match.is_exhibition]
    for wrestler, times in Counter(one for match in scoring for one in match.wrestlers).items():
        if wrestler.team is None:
            continue
        team = week.teams[wrestler.team]
        if wrestler.id in agents:
            yield f"{wrestler.name}, a free agent, is on loan to {team}."
        if times > 1:
            yield f"{wrestler.name} wrestles twice for {team}, to even out the card."
    if week.plan.orders is OrderType.PAIR:
        yield from _partner_notes(card, orders)
    met = Counter(week.wrestlers_met)
    rematches = []
    for match in card:
        for one, other in opponents(match.sides):
            if met[pairing(one.id, other.id)]:
                rematches.append(f"{one.name} vs. {other.name}")
            met[pairing(one.id, other.id)] += 1
    if rematches:
        yield f"No card was found with fewer rematches than these: {'; '.join(rematches)}."
    offers = points_on_offer(week, card)
    most = max(offers.values(), default=0)
    for number, name in week.teams.items():
        if offers[number] < most:
            yield (
                f"{name} can win {offers[number]} points, against {most} for the best placed. "
                "Too few wrestlers are free to even that out."
            )


def second_matches(undercard: Sequence[Billing], booked: Iterable[int]) -> Iterator[str]:
    seen = set(booked)
    for match in undercard:
        first, *others = match.wrestlers
        for one in others:
            if one.id in seen:
                yield f"{one.name} wrestles again, for no points, so that {first.name} has a match."
        seen.update(one.id for one in match.wrestlers)


def _partner_notes(
    card: Sequence[Billing], orders: Sequence[tuple[Talent, Talent]]
) -> Iterator[str]:
    sides = [side for match in card if not match.is_exhibition for side in match.sides]
    if alone := list(dict.fromkeys(side[0].name for side in sides if len(side) == 1)):
        yield f"No partner is free for {join_names(alone)}."
    for one, other in orders:
        if (one, other) not in sides:
            yield f"No opponents were found for the captain's pair, {one.name} & {other.name}."
