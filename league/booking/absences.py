"""Saying that a wrestler will miss a week."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from league.booking.models import Absence
from legion.core.actions import action
from legion.core.log import record
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.engine.phrases import join_names
from matches.shows.models import Entrant, Show
from roster.accounts.models import Handler
from roster.permissions import handles, require_handler_of
from roster.seasons.models import Season
from roster.teams.actions import plays_for, require_open
from roster.wrestlers.models import Wrestler


def coming_weeks(season: Season) -> QuerySet[Show]:
    return season.shows.filter(week__gte=1, state__in=[Show.State.DRAFT, Show.State.ANNOUNCED])


@action
def declare_absence(*, actor: Handler, wrestler: Wrestler, show: Show) -> None:
    _check(actor, wrestler, show)
    if not Wrestler.objects.active().filter(pk=wrestler.pk).exists():
        raise Refusal(f"{wrestler} isn't an active wrestler.")
    by_hand = {"is_away": False}
    if Absence.objects.update_or_create(show=show, wrestler=wrestler, defaults=by_hand)[1]:
        _tell(actor, wrestler, show, "absent from")


@action
def withdraw_absence(*, actor: Handler, wrestler: Wrestler, show: Show) -> None:
    _check(actor, wrestler, show)
    if wrestler.handler and wrestler.handler.is_away_on(show.wrestling_days):
        raise Refusal(f"The handler of {wrestler} is away then. They can change those dates.")
    if Absence.objects.filter(show=show, wrestler=wrestler).delete()[0]:
        _tell(actor, wrestler, show, "available for")


def _check(actor: Handler, wrestler: Wrestler, show: Show) -> None:
    require_handler_of(actor, wrestler, or_staff=True)
    require_open(show.season)
    if not show.week:
        raise Refusal(f"{show} isn't one of the season's weeks.")
    if not show.card_is_open:
        raise Refusal(f"{show} is {show.state}, so it is too late for that. Tell a booker.")


def _tell(actor: Handler, wrestler: Wrestler, show: Show, now: str) -> None:
    news = f"{wrestler} is {now} {show}"
    if not handles(actor, wrestler):
        # An absence changes the chances of every team, not only the wrestler's.
        stake = plays_for(actor, show.season.teams.all())
        record(actor, f"marked {wrestler} as {now} {show}", own_interest=stake)
        notify([wrestler.handler], f"{news}, says {actor}", link="/absences/")
    if show.matches.exists():
        staff = Handler.objects.staff().exclude(pk=actor.pk)
        state = "announced" if show.state == Show.State.ANNOUNCED else "booked"
        notify(staff, f"{news}, whose card is {state}", link=f"/shows/{show.pk}/card/")


def who_is_missing(shows: Iterable[Show]) -> dict[int, str]:
    """In words, by the show's id. A match that is rolling or has had a result is past mending."""
    absences = Absence.objects.filter(show=OuterRef("match__show"), wrestler=OuterRef("wrestler"))
    places = (
        Entrant.objects.filter(match__show__in=shows, removed_by="")
        .filter(match__outcomes=None, match__queued_at=None)
        .annotate(is_absent=Exists(absences))
        .filter(Q(is_absent=True) | ~Q(wrestler__status=Wrestler.Status.ACTIVE))
        .order_by("wrestler__name_key")
    )
    missing: dict[int, dict[str, None]] = defaultdict(dict)
    for show, name, is_absent in places.values_list("match__show", "name", "is_absent"):
        missing[show][f"{name} ({'absent' if is_absent else 'no longer active'})"] = None
    return {show: f"Its card has {join_names(list(who))}." for show, who in missing.items()}
