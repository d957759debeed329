"""Moving wrestlers between teams, with all that follows. These are steps of actions.

A place in a match for points is the team's, so it passes to whoever fills the team's place.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse

from league.booking.clashes import review_card
from league.booking.facts import roster_for
from league.booking.models import Challenge, Pair
from league.booking.orders import captains_of
from league.signals import teams_changed
from legion.core.notices import notify
from matches.shows.card import booking_of, change_match
from matches.shows.models import Entrant, Match, Show
from matches.stories.feuds import with_feuds
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.teams.actions import join_team
from roster.teams.models import Membership, Team
from roster.wrestlers.models import Wrestler


def open_cards_with(season: Season, wrestlers: Collection[Wrestler]) -> QuerySet[Show]:
    is_open = season.shows.filter(state__in=[Show.State.DRAFT, Show.State.ANNOUNCED])
    return is_open.filter(matches__entrants__wrestler__in=wrestlers).distinct()


def transfer(season: Season, moves: Mapping[Wrestler, Team | None], at: datetime) -> None:
    """All at once, so that full teams can swap. None is a release. Locked shows are left alone."""
    clashes_before = {show: _clashes(show) for show in open_cards_with(season, moves)}
    former = Membership.objects.teams_by_wrestler(season)
    _drop_orders(season, moves, former)
    season.memberships.current().filter(wrestler__in=moves).update(left_at=at)
    for wrestler, team in moves.items():
        if team:
            place = join_team(wrestler, team)
            place.joined_at = at
            place.save(update_fields=["joined_at"])
    for show, before in clashes_before.items():
        pass_on_places(show, moves, exchanges(moves, former))
        fresh = [*_strays(show, moves), *(one for one in _clashes(show) if one not in before)]
        if fresh:
            notify(
                Handler.objects.staff(),
                f"The teams have changed, so the card for {show} needs a look",
                body="\n".join(fresh),
                link=reverse("show-card", args=[show.pk]),
            )
    teams_changed.send()


def _strays(show: Show, moves: Mapping[Wrestler, Team | None]) -> list[str]:
    places = Entrant.objects.filter(match__show=show, wrestler__in=moves, on_loan=True)
    loans = places.values_list("name", "team__name")
    return [f"{name} has been released, and stands in for {team}." for name, team in loans]


def _clashes(show: Show) -> list[str]:
    matches = show.matches.defer("bout").prefetch_related("entrants")
    review = review_card(show, list(matches))
    by_match = (clash for clashes in review.by_match.values() for clash in clashes)
    return list(dict.fromkeys([*by_match, *review.overall]))


def _drop_orders(season: Season, movers: Collection[Wrestler], teams: Mapping[int, Team]) -> None:
    """A new captain isn't bound by the old one's pairs and challenges."""
    coming = Q(show__season=season, show__state=Show.State.DRAFT)
    for pair in Pair.objects.filter(coming, Q(starter__in=movers) | Q(partner__in=movers)):
        _tell_captains([pair.team], f"The pair {pair}", pair.show)
        pair.delete()
    named = Q(challenger__in=movers) | Q(opponent__in=movers)
    for challenge in Challenge.objects.standing().filter(coming, named):
        sides = [teams.get(challenge.challenger_id), teams.get(challenge.opponent_id)]
        _tell_captains(sides, f"The challenge {challenge}", challenge.show)
        challenge.state = Challenge.State.WITHDRAWN
        challenge.save()


def _tell_captains(teams: Iterable[Team | None], order: str, show: Show) -> None:
    notify(
        captains_of(teams),
        f"{order} is off for {show}, as the teams have changed",
        link=reverse("show-orders", args=[show.pk]),
    )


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
