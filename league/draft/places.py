"""A place in a match for points is the team's, so it passes to whoever fills the team's place."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from league.booking.facts import roster_for
from matches.shows.card import booking_of, change_match
from matches.shows.models import Entrant, Match, Show
from matches.stories.feuds import with_feuds
from roster.teams.models import Membership, Team
from roster.wrestlers.models import Wrestler

Moves = Mapping[Wrestler, Team | None]


class _Place(NamedTuple):
    match: Match
    wrestler: Wrestler
    team: Team


def exchanges(moves: Moves, former: Mapping[int, Team]) -> list[tuple[Wrestler, Wrestler]]:
    """Who left a team, with who came in for them. `former` is each one's team before the moves."""
    pairs, waiting = [], list(moves)
    for leaver in moves:
        team = former.get(leaver.pk)
        arrivals = (one for one in waiting if team and moves[one] == team)
        if leaver in waiting and (arrival := next(arrivals, None)):
            pairs.append((leaver, arrival))
            waiting = [one for one in waiting if one not in (leaver, arrival)]
    return pairs


def pass_on_places(show: Show, moves: Moves, pairs: Sequence[tuple[Wrestler, Wrestler]]) -> None:
    """A step, once the teams have changed. Whoever is released and not replaced stays on loan."""
    places = Entrant.objects.filter(match__show=show, wrestler__in=moves)
    scoring = places.filter(match__is_exhibition=False).select_related("match", "wrestler", "team")
    left = [
        _Place(place.match, place.wrestler, place.team)
        for place in scoring
        if place.wrestler and place.team and place.team != moves[place.wrestler]
    ]
    for wrestler, team in moves.items():
        places.filter(wrestler=wrestler).update(team=team, on_loan=False)
    for match, wrestler, team in left:
        if moves[wrestler] is None:
            match.entrants.filter(wrestler=wrestler).update(team=team, on_loan=True)
    for leaver, arrival in pairs:
        heirs = {leaver: arrival, arrival: leaver}
        _exchange(show, [place for place in left if place.wrestler in heirs], heirs)


def _exchange(show: Show, places: Sequence[_Place], heirs: Mapping[Wrestler, Wrestler]) -> None:
    """All or none, since half a swap would book one twice and the other not at all."""
    roster, members = roster_for(show), Membership.objects.teams_by_wrestler(show.season)
    changes = {}
    for match in dict.fromkeys(place.match for place in places):
        teams = {place.wrestler: place.team for place in places if place.match == match}
        booking = booking_of(match)
        sides = [[heirs[one] if one in teams else one for one in side] for side in booking.sides]
        line_up = [one for side in sides for one in side]
        newcomers = [roster.get(heirs[one].pk) for one in teams]
        if (
            match.is_written  # Its entries are their authors'.
            or match.stakes.exists()
            or len(set(line_up)) < len(line_up)
            or any(one is None or one.is_absent for one in newcomers)
        ):
            return
        # Not the booking's own, since anyone may have moved while the show was locked.
        loans = {
            one.wrestler: one.team
            for one in match.entrants.exclude(wrestler__in=members)
            if one.wrestler and one.team and one.wrestler not in teams
        }
        loans |= {heirs[one]: t for one, t in teams.items() if roster[heirs[one].pk].team is None}
        changes[match] = replace(booking, sides=sides, loans=loans, is_feud=False, heirs=heirs)
    for match, booking in zip(changes, with_feuds(list(changes.values())), strict=True):
        change_match(actor=None, match=match, booking=booking)
