"""No moves received: who is asked to check in, who has by the lock, and what misses lead to."""

from dataclasses import dataclass
from itertools import groupby

from django.db.models import Q, QuerySet
from django.urls import reverse

from legion.core.actions import action
from legion.core.log import record_about
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_reason
from matches.shows.models import Entrant, Show
from matches.standing_orders.models import CheckIn
from roster.accounts.models import Handler, Role
from roster.permissions import require_commissioner
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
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
            about=show.key,
            lasts=True,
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


MISSES_IN_A_ROW = 2
MISSES_IN_A_SEASON = 3


@dataclass(frozen=True)
class Attendance:
    """A handler's season. It leaves out weeks in which they were neither booked nor absent."""

    handler: Handler
    weeks: list[CheckIn]

    @property
    def misses(self) -> int:
        return sum(week.is_missed for week in self.weeks)

    @property
    def flag(self) -> str:
        """Why the commissioner should look into it. Empty when there is no need."""
        flag, run, total = "", 0, 0
        for week in self.weeks:
            run = run + 1 if week.is_missed else 0
            total += week.is_missed
            if week.is_missed and not week.is_cleared:
                if run >= MISSES_IN_A_ROW:
                    flag = f"{run} check-ins in a row"
                elif total >= MISSES_IN_A_SEASON:
                    flag = f"{total} check-ins this season"
        return flag


def attendance(season: Season, among: QuerySet[CheckIn] | None = None) -> list[Attendance]:
    """For each handler in `among`, or for everyone, by name."""
    rows = CheckIn.objects.counted().filter(show__season=season)
    if among is not None:
        rows = rows.filter(pk__in=among)
    rows = rows.select_related("show", "handler").order_by("handler__username_key", "show__week")
    return [Attendance(who, list(weeks)) for who, weeks in groupby(rows, lambda row: row.handler)]


def address_of_check_ins(season: Season) -> str:
    return reverse("check-ins", args=[season.pk])


def _require_may_rule(actor: Handler, season: Season) -> None:
    require_commissioner(actor)
    HouseRule.CHECK_INS.require(season)
    require_open(season)


@action
def excuse_miss(*, actor: Handler, check_in: CheckIn, reason: str) -> None:
    """The miss no longer counts."""
    show, handler = check_in.show, check_in.handler
    _require_may_rule(actor, show.season)
    if not check_in.is_missed:
        raise Refusal(f"{handler} has no miss to excuse in {show}.")
    reason = checked_reason(reason)
    check_in.state = CheckIn.State.EXCUSED
    check_in.save(update_fields=["state"])
    summary = f"excused the check-in for {show} that was missed by"
    record_about(actor, summary, handler, reason=reason, own_interest=actor == handler)
    link = address_of_check_ins(show.season)
    notify([handler], f"Your missed check-in for {show} is excused", body=reason, link=link)


@action
def clear_flag(*, actor: Handler, season: Season, handler: Handler, reason: str) -> None:
    """The misses stay on record, so the next one raises the flag again."""
    _require_may_rule(actor, season)
    theirs = handler.check_ins.filter(show__season=season)
    if not any(one.flag for one in attendance(season, theirs)):
        raise Refusal(f"{handler} isn't flagged.")
    reason = checked_reason(reason)
    theirs.filter(state=CheckIn.State.MISSED).update(is_cleared=True)
    summary = "cleared the flag for missed check-ins on"
    record_about(actor, summary, handler, reason=reason, own_interest=actor == handler)
    link = address_of_check_ins(season)
    notify([handler], "Your flag for missed check-ins is cleared", body=reason, link=link)
