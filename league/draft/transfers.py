"""Moving wrestlers between teams, with all that follows. These are steps of actions."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime

from django.db.models import Q, QuerySet
from django.urls import reverse

from league.booking.clashes import review_card
from league.booking.models import Challenge, Pair
from league.booking.orders import captains_of
from league.draft.places import exchanges, pass_on_places
from league.signals import teams_changed
from legion.core.notices import notify
from matches.shows.models import Entrant, Show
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
