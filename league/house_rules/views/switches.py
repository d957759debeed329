"""The commissioner's page of switches, one to each house rule, and shows that try rules out."""

from collections.abc import Iterable
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from league.house_rules.actions import add_try_out, change_house_rules, ring_is_locked
from legion.core.edits import Edit
from legion.core.forms import form_page, posted, refusals_into
from matches.shows.models import Show
from matches.shows.schedule import MAX_TITLE_LENGTH
from roster.accounts.decorators import HandlerRequest, commissioner_only
from roster.seasons.house_rules import (
    HOUSE_SETTINGS,
    IN_THE_OFFICE,
    IN_THE_RING,
    HouseRule,
    deck_of,
    ring_rules_of,
)
from roster.seasons.models import Season
from roster.seasons.setting_types import Lock


class Switch(NamedTuple):
    rule: HouseRule
    box: forms.BoundField
    figure: forms.BoundField | None


class HouseRulesForm(forms.Form):
    def __init__(self, data: QueryDict | None, season: Season) -> None:
        super().__init__(data)
        self.is_locked = ring_is_locked(season)
        for name, setting in HOUSE_SETTINGS.items():
            self.fields |= setting.fields(getattr(season, name))
            self.fields[name].disabled = self.is_locked and setting.lock is Lock.WEEKLY_SHOW
        for rule in HouseRule:
            self.fields[rule.column].widget.attrs |= {"class": "form-check-input", "role": "switch"}

    def _switches(self, rules: Iterable[HouseRule]) -> list[Switch]:
        return [Switch(r, self[r.column], self[r.figure.name] if r.figure else None) for r in rules]

    def in_the_ring(self) -> list[Switch]:
        return self._switches(IN_THE_RING)

    def in_the_office(self) -> list[Switch]:
        return self._switches(IN_THE_OFFICE)


@commissioner_only
def house_rules(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    if season.finished_at:
        messages.info(request, f"{season} has been rolled over, so its house rules are fixed.")
        return redirect(season)
    specials = season.shows.filter(kind=Show.Kind.SPECIAL)
    deck = deck_of(season)
    return form_page(
        request,
        Edit(request, lambda data: HouseRulesForm(data, season), season),
        lambda chosen: change_house_rules(actor=request.user, season=season, **chosen),
        title="House rules",
        kicker=season.name,
        lead="Switch on what you want, and save. Your league sees nothing of a rule that is off.",
        button="Save the house rules",
        back=request.path,
        done="The house rules are saved.",
        template="house_rules/switches.html",
        season=season,
        ring_rules=ring_rules_of(season),
        deck=deck,
        has_fouls=any(card.dirty for card in deck),
        try_outs=[
            (show, [HouseRule(rule).label for rule in show.house_rules])
            for show in specials
            if show.house_rules
        ],
    )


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
