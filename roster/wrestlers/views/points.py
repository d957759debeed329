"""Spending new points, and sharing them all out again."""

from collections.abc import Mapping
from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from legion.core.edits import Edit
from legion.core.forms import posted, refusals_into
from legion.engine.checks import Check, chance_to_land
from legion.engine.legality import MAX_ATTRIBUTE, MIN_ATTRIBUTE
from legion.engine.moves import ATTRIBUTES, MOVE_LEVELS, Attribute
from legion.engine.progression import HP_PER_LEVEL, TOP_LEVEL
from legion.engine.wrestler import defence_of
from matches.shows.counts_from import counts_from
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.applications.views.figures import sheet_context
from roster.seasons.models import Season
from roster.wrestlers.models import ATTRIBUTE_FIELDS, Wrestler
from roster.wrestlers.points import require_spender, share_out_again, spend_point


class SpendForm(forms.Form):
    attribute = forms.ChoiceField(choices=[(name, name) for name in ATTRIBUTES])
    to = forms.IntegerField()


def _share(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=MIN_ATTRIBUTE, max_value=MAX_ATTRIBUTE)


class ShareForm(forms.Form):
    STR = _share("Strength (STR)")
    SPD = _share("Speed (SPD)")
    AGY = _share("Agility (AGY)")

    def attribute_fields(self) -> list[forms.BoundField]:
        return list(self)


@dataclass(frozen=True)
class Choice:
    attribute: Attribute
    name: str
    to: int
    effects: list[tuple[str, str, str]]
    """What each figure is called, what it is now, and what it would be."""


def _figures(wrestler: Wrestler, shares: Mapping[Attribute, int], check: Check) -> dict[str, str]:
    levels = [move.level for move in wrestler.moves]
    chances = {
        f"Level {level} ({levels.count(level)} known)": chance_to_land(shares, level, check)
        for level in MOVE_LEVELS
    }
    defence = {"DEF": str(defence_of(shares.values()))}
    return defence | {label: f"{chance:.0%}" for label, chance in chances.items()}


def _choices(wrestler: Wrestler, check: Check) -> list[Choice]:
    now = _figures(wrestler, wrestler.attributes, check)
    choices = []
    for attribute, value in wrestler.attributes.items():
        if value < MAX_ATTRIBUTE:
            then = _figures(wrestler, wrestler.attributes | {attribute: value + 1}, check)
            effects = [(label, now[label], then[label]) for label in now]
            choices.append(Choice(attribute, ATTRIBUTE_FIELDS[attribute], value + 1, effects))
    return choices


def _wrestler_for(request: HandlerRequest, pk: int) -> Wrestler:
    wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
    require_spender(request.user, wrestler)
    return wrestler


@handlers_only
def spend(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler, form = _wrestler_for(request, pk), SpendForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            spend_point(actor=request.user, wrestler=wrestler, **form.cleaned_data)
            spent = "{attribute} is now {to}.".format(**form.cleaned_data)
            messages.success(request, f"{spent} {counts_from(wrestler)}")
            return redirect(request.path if wrestler.unspent_points else wrestler)
    season = Season.current()
    next_level_at = season.starting_hp + HP_PER_LEVEL * wrestler.highest_level
    can_climb = wrestler.highest_level < TOP_LEVEL and next_level_at <= season.hp_cap
    context = {
        "wrestler": wrestler,
        "form": form,
        "choices": _choices(wrestler, Check(season.move_check)),
        "next_level_at": next_level_at if can_climb else None,
    }
    return render(request, "wrestlers/points.html", context)


@handlers_only
def share(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = _wrestler_for(request, pk)
    edit = Edit(
        request,
        lambda data: ShareForm(data, initial={str(a): n for a, n in wrestler.attributes.items()}),
        wrestler,
        part_of=lambda _: "points",
    )
    form = edit.form
    if form.is_valid():
        with refusals_into(form), edit.saving():
            shares = {name: form.cleaned_data[name] for name in ATTRIBUTES}
            share_out_again(actor=request.user, wrestler=wrestler, attributes=shares)
            messages.success(request, f"The points are shared out. {counts_from(wrestler)}")
            return redirect(wrestler)
    typed = form.cleaned_data if form.is_bound else {}
    shares = {name: typed.get(name, value) for name, value in wrestler.attributes.items()}
    context = sheet_context(shares, "") | {
        "edit": edit,
        "form": form,
        "character": wrestler,
        "points": wrestler.points,
        "points_left": wrestler.points - sum(shares.values()),
    }
    return render(request, "wrestlers/share.html", context)
