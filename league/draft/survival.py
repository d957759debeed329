"""The All-Star Survival: entered by the booker, or booked for the dice."""

from collections.abc import Sequence

from django.urls import reverse

from league.draft.models import Place
from league.draft.placing import check_ranking, placing_of, standing_roll, survival_of
from legion.core.actions import action
from legion.core.log import record
from legion.core.names import SURVIVAL
from legion.core.refusals import Refusal
from legion.engine.bout import MAX_WRESTLERS
from legion.engine.match_types import MatchType
from matches.shows.card import Booking, set_card
from matches.shows.models import Entrant, Show
from roster.accounts.models import Handler
from roster.permissions import has_interest
from roster.seasons.models import Season
from roster.teams.actions import require_staff_during
from roster.wrestlers.models import Wrestler


def _require_no_teams(actor: Handler, season: Season) -> None:
    require_staff_during(actor, season)
    if season.teams.exists():
        raise Refusal(f"{season} has its captains already, so the placing can't be changed.")


def drop_unannounced_survival(season: Season) -> None:
    """A step, for when the league takes another way to its teams."""
    season.shows.filter(week=0, state=Show.State.DRAFT).delete()


@action
def enter_placing(*, actor: Handler, season: Season, wrestlers: Sequence[Wrestler]) -> None:
    """Best first. Only the top places are needed."""
    _require_no_teams(actor, season)
    drop_unannounced_survival(season)
    survival = survival_of(season)
    if survival and not survival.is_published:
        raise Refusal(
            f"{SURVIVAL.short.opening} has been announced. Roll and publish it to get the placing."
        )
    if standing_roll(season):
        raise Refusal("The dice have given the placing. Void that result before entering another.")
    if not wrestlers:
        raise Refusal("Give at least the winner a place.")
    check_ranking(wrestlers)
    before = placing_of(season)
    if before == list(wrestlers):
        return
    season.places.all().delete()
    Place.objects.bulk_create(
        Place(season=season, wrestler=wrestler, position=position)
        for position, wrestler in enumerate(wrestlers, start=1)
    )
    record(
        actor,
        f"{'changed' if before else 'entered'} the placing in {SURVIVAL.the} for {season}, "
        f"with {wrestlers[0]} first",
        link=reverse("draft", args=[season.pk]),
        own_interest=has_interest(actor, [*before, *wrestlers]),
    )


@action
def book_survival(
    *, actor: Handler, season: Season, wrestlers: Sequence[Wrestler] | None = None
) -> Show:
    """Every active wrestler, unless some are named. It then goes the way of any show."""
    _require_no_teams(actor, season)
    field = list(Wrestler.objects.bookable() if wrestlers is None else wrestlers)
    if len(field) < 2:
        raise Refusal(
            f"{SURVIVAL.short.opening} needs at least 2 active wrestlers with finished sheets."
        )
    if len(field) > MAX_WRESTLERS:
        raise Refusal(
            f"That is {len(field):,} wrestlers, and the ring holds {MAX_WRESTLERS}. Choose who "
            "enters, or enter a placing instead. Everyone can still be drafted."
        )
    season.shows.filter(week=0, matches=None).delete()
    show, _ = season.shows.get_or_create(week=0, defaults={"kind": Show.Kind.SURVIVAL})
    if show.state != Show.State.DRAFT:
        raise Refusal(
            f"{SURVIVAL.short.opening} is {show.state} already. Change it from its own page."
        )
    booked = Entrant.objects.filter(match__show=show).values_list("wrestler", flat=True)
    if list(booked) != [wrestler.pk for wrestler in field]:
        sizes = [1] * len(field)
        royal = MatchType.BATTLE_ROYAL
        kind = royal if royal.fits(sizes) else MatchType.natural_for(sizes)
        booking = Booking(kind.value, [[one] for one in field], elimination=len(field) > 2)
        set_card(actor=actor, show=show, bookings=[booking])
    if season.places.all().delete()[0]:
        record(
            actor,
            f"set aside the entered placing for {season}, to roll {SURVIVAL.short.the} instead",
        )
    return show
