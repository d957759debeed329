"""The commissioner's form for a season's settings."""

from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.seasons import settings, weeks
from league.seasons.declared import SECTIONS, SETTINGS
from legion.core.edits import Edit
from legion.core.forms import form_page, press
from legion.core.refusals import Refusal
from roster.accounts.decorators import HandlerRequest, commissioner_only
from roster.seasons.models import Season
from roster.seasons.setting_types import Order, Setting, Switch, Table

SPARE_PLACES_SHOWN = 2


class Group(NamedTuple):
    """The fields of a table or a list. `more` are folded away."""

    setting: Setting
    fields: list[forms.BoundField]
    more: list[forms.BoundField]
    problem: str


class SettingsForm(forms.Form):
    def __init__(self, data: QueryDict | None, season: Season) -> None:
        super().__init__(data)
        self.locked = settings.locked_settings(season)
        self.refused: dict[str, str] = {}
        for name, setting in SETTINGS.items():
            for key, field in setting.fields(getattr(season, name)).items():
                field.disabled = name in self.locked
                self.fields[key] = field

    def sections(self) -> dict[str, dict[str, list[Any]]]:
        return {
            title: {
                "fields": [self[s.name] for s in its if not isinstance(s, Switch | Table | Order)],
                "switches": [self[s.name] for s in its if isinstance(s, Switch)],
                "groups": [self._group(s) for s in its if isinstance(s, Table | Order)],
            }
            for title, its in SECTIONS.items()
        }

    def _group(self, setting: Setting) -> Group:
        fields = [field for field in self if field.name.startswith(f"{setting.name}.")]
        last_used = max((n for n, field in enumerate(fields, 1) if field.value()), default=0)
        is_long = isinstance(setting, Order) and setting.blank
        shown = last_used + SPARE_PLACES_SHOWN if is_long else len(fields)
        return Group(setting, fields[:shown], fields[shown:], self.refused.get(setting.name, ""))


def _part_of(field: str) -> str:
    return "tie_breaks" if field.startswith("tie_breaks.") else field


@commissioner_only
def season_settings(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    if season.finished_at:
        messages.info(request, f"{season} has been rolled over, so its settings are fixed.")
        return redirect(season)
    edit = Edit(request, lambda data: SettingsForm(data, season), season, part_of=_part_of)
    form = edit.form

    def save(_: object) -> None:
        chosen = {name: setting.read(form.cleaned_data) for name, setting in SETTINGS.items()}
        try:
            settings.change_settings(actor=request.user, season=season, **chosen)
        except Refusal as refusal:
            # A table or a list has no one field to carry the message.
            form.refused[refusal.field or ""] = str(refusal)
            raise

    return form_page(
        request,
        edit,
        save,
        title="Season settings",
        kicker=season.name,
        lead="A season works as it comes. Change only what your league does differently.",
        button="Save the settings",
        back=reverse("office"),
        done="The season's settings are saved.",
        template="seasons/settings.html",
        season=season,
        clock_warnings=list(weeks.clock_warnings(season)),
    )


@require_POST
@commissioner_only
def move_on(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    return press(
        request,
        lambda: weeks.move_schedule_on(actor=request.user, season=season),
        back=reverse("office"),
        done="The weeks still to come have their new deadlines.",
    )
