"""Checking in, the season's record of it, and the commissioner's rulings."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from legion.core.forms import ReasonForm, form_page, posted, press
from matches.shows.models import Show
from matches.standing_orders import check_ins
from matches.standing_orders.in_use import season_with_check_ins, week_with
from matches.standing_orders.models import CheckIn
from roster.accounts.decorators import HandlerRequest, commissioner_only, handlers_only
from roster.accounts.models import Handler, Viewer
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season

RULE = HouseRule.CHECK_INS


def check_in_context(show: Show, viewer: Viewer) -> dict[str, Any]:
    """For standing_orders/check_in.html. With the rule off, it asks the database nothing."""
    if not (isinstance(viewer, Handler) and check_ins.takes_check_ins(show)):
        return {}
    silent = list(check_ins.silent(show).order_by("username_key"))
    return {
        "is_asked": check_ins.asked(show).contains(viewer),
        "is_silent": viewer in silent,
        "silent": silent if viewer.is_staff else [],
    }


@require_safe
def record(request: HttpRequest, pk: int) -> HttpResponse:
    season, viewer = season_with_check_ins(pk), request.user
    is_on = RULE.is_on(season)
    rows = check_ins.attendance(season, CheckIn.objects.visible_to(viewer))
    announced = season.shows.filter(state=Show.State.ANNOUNCED)
    context = {
        "season": season,
        "is_on": is_on,
        "may_rule": is_on and not season.finished_at and getattr(viewer, "is_commissioner", False),
        "open_weeks": [(show, c) for show in announced if (c := check_in_context(show, viewer))],
        "rows": sorted(rows, key=lambda row: (not row.flag, -row.misses)),
    }
    return render(request, "standing_orders/check_ins.html", context)


@require_POST
@handlers_only
def check_in(request: HandlerRequest, pk: int) -> HttpResponse:
    show = week_with(RULE, pk)
    ways_back = {
        "show": show.get_absolute_url(),
        "record": check_ins.address_of_check_ins(show.season),
    }
    return press(
        request,
        lambda: check_ins.check_in(actor=request.user, show=show),
        back=ways_back.get(request.GET.get("from", ""), reverse("home")),
        done=f"You are checked in for {show}.",
    )


@commissioner_only
def excuse(request: HandlerRequest, pk: int, handler_pk: int) -> HttpResponse:
    show = week_with(RULE, pk)
    miss = get_object_or_404(show.check_ins, handler=handler_pk)
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda typed: check_ins.excuse_miss(actor=request.user, check_in=miss, **typed),
        title=f"Excuse {miss.handler}",
        kicker=str(show),
        lead="This miss will no longer count towards a flag.",
        button="Excuse the miss",
        back=check_ins.address_of_check_ins(show.season),
        done="The miss is excused.",
    )


@commissioner_only
def clear(request: HandlerRequest, pk: int, handler_pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk, has_check_ins=True)
    handler = get_object_or_404(Handler, pk=handler_pk)
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda typed: check_ins.clear_flag(
            actor=request.user, season=season, handler=handler, **typed
        ),
        title=f"Clear the flag on {handler}",
        kicker=str(season),
        lead="The misses stay on record, and another will raise the flag again.",
        button="Clear the flag",
        back=check_ins.address_of_check_ins(season),
        done="The flag is cleared.",
    )
