"""Booking the All-Star Survival for the dice."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from league.draft.survival import book_survival
from legion.core.forms import form_page, posted
from legion.core.names import SURVIVAL
from legion.engine.bout import MAX_WRESTLERS
from legion.engine.phrases import count_of
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


class FieldForm(forms.Form):
    wrestlers = forms.ModelMultipleChoiceField(
        Wrestler.objects.bookable(),
        label="Who enters",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least 2 wrestlers."},
    )


@staff_only
def book(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    by_seniority = Wrestler.objects.bookable().order_by("debut_at", "pk")
    everyone = list(by_seniority.values_list("pk", flat=True))
    form = FieldForm(posted(request), initial={"wrestlers": everyone[:MAX_WRESTLERS]})
    lead = "The last one standing places first. It scores no points."
    if len(everyone) > MAX_WRESTLERS:
        lead += (
            f" The ring holds {MAX_WRESTLERS} of your {len(everyone):,} wrestlers, so the longest "
            "serving are ticked. The others can still be drafted."
        )
    elif len(everyone) < 2:
        lead = "It needs at least 2 active wrestlers. Approve some applications first."
    if unfinished := Wrestler.objects.active().unfinished().count():
        lead += f" Not offered until their sheets are finished: {count_of(unfinished, 'wrestler')}."
    return form_page(
        request,
        form,
        lambda data: redirect(
            book_survival(actor=request.user, season=season, wrestlers=list(data["wrestlers"]))
        ),
        kicker=season.name,
        title=f"Roll {SURVIVAL.the}",
        lead=lead,
        button=f"Book {SURVIVAL.short.the}",
        back=reverse("draft", args=[pk]),
        done=f"{SURVIVAL.short.opening} is booked. Announce it, roll it and publish it.",
        template="draft/survival.html",
    )
