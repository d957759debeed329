"""Extra shows that use ring rules which the season leaves off."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from league.house_rules.actions import add_try_out
from legion.core.forms import get_or_post, posted, refusals_into
from matches.shows.schedule import MAX_TITLE_LENGTH
from roster.accounts.decorators import HandlerRequest, commissioner_only
from roster.seasons.house_rules import IN_THE_RING
from roster.seasons.models import Season


class TryOutForm(forms.Form):
    title = forms.CharField(max_length=MAX_TITLE_LENGTH, initial="House Rules Night")

    def __init__(self, data: QueryDict | None, season: Season) -> None:
        super().__init__(data)
        self.fields["rules"] = forms.MultipleChoiceField(
            label="Rules to try out",
            choices=[
                (rule.value, f"{rule.label} (on already)" if rule.is_on(season) else rule.label)
                for rule in IN_THE_RING
            ],
            widget=forms.CheckboxSelectMultiple,
            required=False,
            help_text="The show also uses every rule that the season has on, with the season's "
            "deck, referees and time limit. Referees have nothing to see without strategy cards.",
        )


@get_or_post
@commissioner_only
def try_out(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    form = TryOutForm(posted(request), season)
    if form.is_valid():
        with refusals_into(form):
            show = add_try_out(actor=request.user, season=season, **form.cleaned_data)
            messages.success(request, f"{show} is on the schedule. Now book its matches.")
            return redirect("show-card", show.pk)
    context = {
        "form": form,
        "title": "Add a try-out show",
        "kicker": season.name,
        "lead": "Its matches score no points, and lock no settings.",
        "button": "Add the show",
        "back": reverse("season-house-rules", args=[season.pk]),
    }
    return render(request, "form.html", context)
