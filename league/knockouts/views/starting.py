"""Starting a cup, and calling one off."""

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from league.knockouts.actions.running import by_the_table, call_off_cup, start_cup
from league.knockouts.models import MAX_CUP_ENTRANTS, MAX_CUP_NAME_LENGTH, Knockout
from league.knockouts.tournaments import shows_to_come
from league.seasons.names import Names, Words
from legion.core.forms import (
    LongTextField,
    ReasonForm,
    form_page,
    posted,
)
from legion.core.refusals import Refusal
from legion.engine.legality import MAX_NAME_LENGTH
from legion.engine.phrases import count_of
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler

MOST_PROBLEMS = 10


class CupForm(forms.Form):
    name = forms.CharField(max_length=MAX_CUP_NAME_LENGTH, help_text="Such as King of the Mat.")
    seeding = forms.ChoiceField(
        choices=Knockout.Seeding.choices,
        initial=Knockout.Seeding.TABLE,
        widget=forms.RadioSelect,
        help_text="Any byes go to the first in the order. A draw is public at once, and is final.",
    )
    entrants = LongTextField(
        rows=16,
        max_length=2 * MAX_CUP_ENTRANTS * MAX_NAME_LENGTH,
        help_text=f"2 to {MAX_CUP_ENTRANTS} ring names, one to a line, numbered or not. It "
        "starts as the wrestlers' table: take out whoever isn't in the cup.",
    )

    def clean_entrants(self) -> list[Wrestler]:
        names = Names(Wrestler.objects.active().only("name", "name_key"))
        entrants, problems = [], []
        for number, line in enumerate(self.cleaned_data["entrants"].split("\n"), start=1):
            try:
                entrants += [names.listed(line)] if Words(line).text else []
            except Refusal as refusal:
                problems.append(f"Line {number}: {refusal}")
        if problems:
            raise forms.ValidationError(problems[:MOST_PROBLEMS])
        return entrants


def _room(season: Season) -> str:
    if not (shows := shows_to_come(season)):
        return "The season has no show to come, so it will need extra shows."
    most = min(2**shows, MAX_CUP_ENTRANTS)
    return f"The season has {count_of(shows, 'show')} to come: enough for {most} entrants."


@staff_only
def start(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    if not season.has_cups:
        raise Http404
    field = by_the_table(season, Wrestler.objects.bookable().only("name", "name_key"))
    names = "\n".join(one.name for one in field[:MAX_CUP_ENTRANTS])
    form = CupForm(posted(request), initial={"entrants": names})
    return form_page(
        request,
        form,
        lambda data: redirect(start_cup(actor=request.user, season=season, **data)),
        kicker=season,
        title="Start a cup",
        lead="“Book this week” will put its ties on the cards, a round to a show. " + _room(season),
        button="Start the cup",
        back=reverse("knockouts", args=[season.pk]),
    )


@staff_only
def call_off(request: HandlerRequest, pk: int) -> HttpResponse:
    knockout = get_object_or_404(Knockout, pk=pk)
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: call_off_cup(actor=request.user, knockout=knockout, **data),
        title=f"Call off {knockout.the_name}",
        lead="This can't be undone. Its ties come off the cards, and its bracket stays on view.",
        button="Call it off",
        back=knockout.get_absolute_url(),
    )
