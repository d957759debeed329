"""Who will miss which week."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from league.booking.absences import coming_weeks, declare_absence, withdraw_absence
from league.booking.models import Absence
from legion.core.forms import press
from legion.core.numbers import id_from
from matches.shows.models import Show
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


@handlers_only
def absences(request: HandlerRequest) -> HttpResponse:
    if request.method == "POST":
        return _change(request)
    weeks = list(coming_weeks(Season.current()))
    declared = list(
        Absence.objects.visible_to(request.user)
        .filter(show__in=weeks)
        .select_related("show", "wrestler")
        .order_by("show__week", "wrestler__name_key")
    )
    away = {(absence.wrestler_id, absence.show_id) for absence in declared}
    active = Wrestler.objects.active().only("name")
    context = {
        "weeks": weeks,
        "diaries": [
            (wrestler, [(week, (wrestler.pk, week.pk) in away) for week in weeks])
            for wrestler in active.filter(handler=request.user)
        ],
        "declared": declared,
        "everyone": active if request.user.is_staff else (),
    }
    return render(request, "booking/absences.html", context)


def _change(request: HandlerRequest) -> HttpResponse:
    wrestler = Wrestler.objects.filter(pk=id_from(request.POST.get("wrestler"))).first()
    show = Show.objects.filter(pk=id_from(request.POST.get("show"))).first()
    if wrestler is None or show is None:
        messages.error(request, "Choose a wrestler and a week.")
        return redirect("absences")
    is_back = "withdraw" in request.POST
    change = withdraw_absence if is_back else declare_absence
    return press(
        request,
        lambda: change(actor=request.user, wrestler=wrestler, show=show),
        back=reverse("absences"),
        done=f"{wrestler} is {'available for' if is_back else 'absent from'} {show}.",
    )
