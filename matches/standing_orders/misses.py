"""The season's record of check-ins, and the flags that too many misses raise."""

from dataclasses import dataclass
from itertools import groupby

from django.db.models import QuerySet
from django.urls import reverse

from legion.core.actions import action
from legion.core.log import record_about
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_reason
from matches.standing_orders.models import CheckIn
from roster.accounts.models import Handler
from roster.permissions import require_commissioner
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.teams.actions import require_open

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


def attendance(season: Season, check_ins: QuerySet[CheckIn] | None = None) -> list[Attendance]:
    """For each handler in `check_ins`, or for everyone, by name."""
    rows = CheckIn.objects.counted().filter(show__season=season)
    if check_ins is not None:
        rows = rows.filter(pk__in=check_ins)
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
