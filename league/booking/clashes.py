"""Reading a card over for the booker. A clash is explained, and never stops anything."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from league.booking.facts import history_for, orders_for, roster_for
from league.booking.proposal import order_problem
from league.booking.week import Talent, opponents, pairing
from matches.shows.kinds import OrderType
from matches.shows.models import FREE_FOR_ALLS, Entrant, Match, Show
from roster.teams.models import Team


@dataclass(frozen=True)
class Review:
    by_match: Mapping[int, Sequence[str]]
    overall: Sequence[str]
    offers: Sequence[tuple[Team, int]]
    """What each team would score if it won everything. Empty for a show that scores nothing."""
    unbooked: Sequence[tuple[Talent, Team | None]]

    @property
    def count(self) -> int:
        return len(self.overall) + sum(map(len, self.by_match.values()))


def review_card(show: Show, matches: Sequence[Match]) -> Review:
    """`matches` have their entrants prefetched."""
    roster = roster_for(show)
    teams = show.season.teams.in_bulk()
    met = history_for(show).wrestlers_met
    line_ups = {
        match: [[_as_booked(entrant, roster) for entrant in side] for side in match.sides()]
        for match in matches
    }
    # A guest is extra to the week, and the booker didn't pair its wrestlers.
    weekly = [sides for match, sides in line_ups.items() if not match.is_guest]
    booked = Counter(one.id for sides in weekly for side in sides for one in side)
    offers: Counter[int | None] = Counter()
    by_match = {}
    for match, sides in line_ups.items():
        everyone = [one for side in sides for one in side]
        clashes = list(_wrestler_clashes(everyone, roster, Counter() if match.is_guest else booked))
        if match.type not in FREE_FOR_ALLS and not match.is_guest:
            clashes += _meeting_clashes(sides, teams, met)
        if show.week and not match.is_exhibition:
            clashes += _scoring_clashes(sides)
            for one in everyone:
                offers[one.team] += show.season.win_points.get(match.type, 0)
        by_match[match.pk] = clashes

    table = [(team, offers[pk]) for pk, team in teams.items()] if show.week and weekly else []
    overall = list(_unmet_orders(show, weekly, roster)) if weekly else []
    most = max((points for _, points in table), default=0)
    if behind := [f"{team} can win {points}" for team, points in table if points < most]:
        overall.append(f"Unequal chances: {most} points are on offer, but {', '.join(behind)}.")
    unbooked = [(one, teams.get(one.team)) for one in roster.values() if one.id not in booked]
    return Review(by_match, overall, table, unbooked)


def _as_booked(entrant: Entrant, roster: Mapping[int, Talent]) -> Talent:
    pk = entrant.wrestler_id or 0
    wrestler = roster.get(pk) or Talent(pk, entrant.name, entrant.team_id)
    return replace(wrestler, team=entrant.team_id) if entrant.on_loan else wrestler


def _wrestler_clashes(
    everyone: Sequence[Talent], roster: Mapping[int, Talent], booked: Mapping[int, int]
) -> Iterator[str]:
    for one in everyone:
        if one.id not in roster:
            yield f"{one.name} is no longer active."
        if one.is_absent:
            yield f"{one.name} is absent this week."
        if (times := booked[one.id]) > 1:
            yield f"{one.name} is booked {'twice' if times == 2 else f'{times} times'}."


def _meeting_clashes(
    sides: Sequence[Sequence[Talent]], teams: Mapping[int, Team], met: Counter[tuple[int, int]]
) -> Iterator[str]:
    for one, other in opponents(sides):
        both = f"{one.name} and {other.name}"
        if one.team is not None and one.team == other.team:
            yield f"{both} are teammates on {teams[one.team]}."
        if one.handler is not None and one.handler == other.handler:
            yield f"{both} have the same handler."
        if met[pairing(one.id, other.id)]:
            yield f"A rematch: {both} also meet elsewhere this season."
        met[pairing(one.id, other.id)] += 1


def _scoring_clashes(sides: Sequence[Sequence[Talent]]) -> Iterator[str]:
    for side in sides:
        for one in side:
            if one.team is None:
                yield f"{one.name} scores for no team. Lend them to one, or mark it No points."
        if len({one.team for one in side} - {None}) > 1:
            yield f"Partners from different teams: {', '.join(one.name for one in side)}."


def _unmet_orders(
    show: Show, line_ups: Sequence[Sequence[Sequence[Talent]]], roster: Mapping[int, Talent]
) -> Iterator[str]:
    is_tag_week = show.plan.orders is OrderType.PAIR
    together = (
        [{one.id for one in side} for sides in line_ups for side in sides]
        if is_tag_week
        else [{one.id for side in sides for one in side} for sides in line_ups]
    )
    for a, b in orders_for(show):
        if {a, b} in together or order_problem(show.plan.orders, roster.get(a), roster.get(b)):
            continue
        one, other = roster[a].name, roster[b].name
        order = f"pair {one} & {other}" if is_tag_week else f"accepted challenge {one} vs. {other}"
        yield f"The {order} isn't on the card."
