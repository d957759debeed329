"""Who will miss which week."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.booking.absences import coming_weeks, declare_absence, withdraw_absence
from league.booking.away import come_back, go_away
from league.booking.models import Absence
from legion.core.edits import Edit
from legion.core.forms import form_page, press
from legion.core.numbers import id_from
from matches.shows.models import Show
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


class AwayForm(forms.Form):
    away_from = forms.DateField(label="First day", widget=forms.DateInput({"type": "date"}))
    away_until = forms.DateField(label="Last day", widget=forms.DateInput({"type": "date"}))

    def __init__(self, data: QueryDict | None, handler: Handler) -> None:
        saved = {name: str(getattr(handler, name)) for name in self.base_fields}
        super().__init__(data, initial=saved if handler.time_away else {})


def _edit(request: HandlerRequest) -> Edit[AwayForm]:
    me = request.user
    return Edit(request, lambda data: AwayForm(data, me), me, part_of=lambda name: "dates")


@handlers_only
def away(request: HandlerRequest) -> HttpResponse:
    return form_page(
        request,
        _edit(request),
        lambda data: go_away(actor=request.user, **data),
        kicker="Absences",
        title="I'm away",
        button="Save the dates",
        back=reverse("absences"),
        done="Your time away is saved. If you are on a card or owe a story, the bookers are told.",
    )


@require_POST
@handlers_only
def back(request: HandlerRequest) -> HttpResponse:
    return press(
        request,
        lambda: come_back(actor=request.user),
        back=reverse("absences"),
        done="Welcome back. Any weeks that you marked one by one stay as they are.",
    )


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
    absent = {(absence.wrestler_id, absence.show_id): absence for absence in declared}
    travellers = Handler.objects.filter(away_until__isnull=False) if request.user.is_staff else ()
    active = Wrestler.objects.active().only("name")
    context = {
        "edit": _edit(request),
        "travellers": [one for one in travellers if one.time_away],
        "weeks": weeks,
        "diaries": [
            (wrestler, [(week, absent.get((wrestler.pk, week.pk))) for week in weeks])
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
