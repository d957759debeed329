"""No moves received: who is asked to check in for a week, and who has by the lock."""

from django.db.models import Q, QuerySet

from legion.core.actions import action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from matches.shows.models import Entrant, Show
from matches.standing_orders.misses import address_of_check_ins, attendance
from matches.standing_orders.models import CheckIn
from roster.accounts.models import Handler, Role
from roster.seasons.house_rules import HouseRule
from roster.teams.actions import require_open
from roster.wrestlers.models import Wrestler

State = CheckIn.State
NOT_ASKED, DUE = "not-asked", "due"
STANDINGS = (NOT_ASKED, DUE, *State.values)


def asks_for_check_ins(show: Show) -> bool:
    return bool(show.week) and HouseRule.CHECK_INS.is_on(show.season)


def takes_check_ins(show: Show) -> bool:
    return show.state == Show.State.ANNOUNCED and asks_for_check_ins(show)


def asked(show: Show) -> QuerySet[Handler]:
    """Those with a wrestler in a dice match, who isn't declared absent."""
    places = Entrant.objects.filter(match__show=show, match__is_written=False)
    present = Wrestler.objects.filter(pk__in=places.values("wrestler")).exclude(absences__show=show)
    return Handler.objects.filter(pk__in=present.values("handler"), is_active=True)


def silent(show: Show) -> QuerySet[Handler]:
    """Those asked who have neither tapped, nor saved a list since, nor filed one for the week."""
    tapped = show.check_ins.filter(state=State.HEARD)
    with_a_list = Wrestler.objects.filter(
        Q(list_saved_at__gte=show.announced_at) | Q(advance_lists__show=show),
        handler__isnull=False,
    )
    return asked(show).exclude(
        Q(pk__in=tapped.values("handler")) | Q(pk__in=with_a_list.values("handler"))
    )


def standing_of(handler: Handler, show: Show) -> str:
    """One of `STANDINGS`."""
    if takes_check_ins(show) and asked(show).contains(handler):
        return DUE if silent(show).contains(handler) else State.HEARD
    on_record = show.check_ins.counted().filter(handler=handler).first()
    return on_record.state if on_record else NOT_ASKED


@action
def check_in(*, actor: Handler, show: Show) -> None:
    """One tap answers for all of a handler's wrestlers."""
    HouseRule.CHECK_INS.require(show.season)
    require_open(show.season)
    if not takes_check_ins(show):
        raise Refusal("Check-ins are for the season's weeks, from the announcement to the lock.")
    if not asked(show).contains(actor):
        raise Refusal(f"No wrestler of yours is due in a dice match on {show}, so there's no need.")
    show.check_ins.update_or_create(handler=actor, defaults={"state": State.HEARD})


def call_the_roll(show: Show) -> None:
    """A step of locking. A second lock counts afresh, but keeps the commissioner's rulings."""
    states = _states_at_the_lock(show) if asks_for_check_ins(show) else {}
    provisional = show.check_ins.filter(state__in=[State.MISSED, State.ABSENT])
    provisional.exclude(handler__in=states).delete()
    excused = {one.handler for one in show.check_ins.filter(state=State.EXCUSED)}
    for handler, state in states.items():
        if not (state == State.MISSED and handler in excused):
            show.check_ins.update_or_create(handler=handler, defaults={"state": state})
    if states:
        _tell_of_misses(show)


def _states_at_the_lock(show: Show) -> dict[Handler, State]:
    away = Handler.objects.filter(wrestlers__absences__show=show)
    return (
        dict.fromkeys(away, State.ABSENT)
        | dict.fromkeys(asked(show), State.HEARD)
        | dict.fromkeys(silent(show), State.MISSED)
    )


def _tell_of_misses(show: Show) -> None:
    link = address_of_check_ins(show.season)
    missed = show.check_ins.filter(state=State.MISSED).values("handler")
    for one in attendance(show.season, CheckIn.objects.filter(handler__in=missed)):
        flagged = f" You have missed {one.flag}, so the commissioner is told." if one.flag else ""
        notify(
            [one.handler],
            f"No moves received for {show}",
            body=f"You didn't check in, so your last list is used and the miss counts.{flagged}",
            link=link,
            key=f"{show.key} check-in missed",
        )
        if one.flag:
            # By their wrestlers, as a notice can't be made to forget a closed account's name.
            names = ", ".join(one.handler.wrestlers.competitors().values_list("name", flat=True))
            notify(
                Handler.objects.filter(role=Role.COMMISSIONER),
                f"The handler of {names} has missed {one.flag}",
                link=link,
                key=f"{show.key} flagged handler {one.handler.pk}",
            )
