"""The commissioner's form for a season's settings."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.seasons import settings, weeks
from league.seasons.settings_in_words import AWARDS, CHECKS, LABELS
from legion.core.edits import Edit
from legion.core.fields import DeadlineField
from legion.core.forms import form_page, get_or_post, press
from legion.core.refusals import Refusal
from legion.engine.moves import MOVE_LEVELS
from matches.shows.kinds import WEEKLY_KINDS
from matches.shows.models import TYPES
from roster.accounts.decorators import HandlerRequest, commissioner_only
from roster.seasons.models import Season, TieBreak

SPARE_WEEKS_SHOWN = 2
_TABLES: dict[str, Mapping[str, str]] = {
    "move_caps": {str(level): f"Level {level}" for level in MOVE_LEVELS},
    "award_hp": AWARDS,
    "win_points": TYPES,
    "draw_points": TYPES,
}
_LISTS = ("weeks", "tie_breaks")


def _number(setting: str, hint: str = "", *, required: bool = True) -> forms.IntegerField:
    least, most = settings.LIMITS[setting]
    return forms.IntegerField(
        min_value=least,
        max_value=most,
        required=required,
        help_text=f"{least} to {most:,}. {hint}".strip(),
    )


class SettingsForm(forms.Form):
    """A setting that is a table or a list has a field for each part, named `SETTING.PART`."""

    name = forms.CharField(max_length=settings.MAX_NAME_LENGTH)
    starting_hp = _number("starting_hp", "Everyone's HP, and each level, moves with it.")
    hp_cap = _number("hp_cap", "Nobody's HP goes above it.")
    move_check = forms.ChoiceField(
        choices=CHECKS, help_text="For a move that checks several attributes."
    )
    champions = forms.ChoiceField(
        choices=Season.Champions.choices, help_text="Who has the advantage in the opening roll."
    )
    team_count = _number("team_count")
    team_size = _number("team_size", "The captain is one of them.")
    pick_minutes = _number("pick_minutes", "In minutes. Blank is no limit.", required=False)
    first_deadline = DeadlineField(required=False, help_text="Blank leaves shows to the booker.")
    first_week = _number("first_week", "The week that has that deadline.")
    weeks_between_shows = _number("weeks_between_shows")
    days_to_write = _number("days_to_write", "After the sheet deadline.")
    rolls_on_lock = forms.BooleanField(
        required=False, help_text="A show rolls by itself when its sheet deadline passes."
    )
    publishes_on_time = forms.BooleanField(
        required=False, help_text="Otherwise a show waits for a booker to publish it."
    )
    lab = forms.ChoiceField(
        choices=Season.Lab.choices, help_text="Where handlers try out builds and strategy lists."
    )
    shows_odds = forms.BooleanField(
        required=False, help_text="Each announced match shows every side's chance of winning."
    )

    def __init__(self, data: QueryDict | None, season: Season) -> None:
        initial = {name: getattr(season, name) for name in self.base_fields}
        super().__init__(data, initial=initial)
        self.season, self.locked = season, settings.locked_settings(season)
        self.refused: dict[str, str] = {}
        for name, field in self.fields.items():
            field.label = LABELS[name]
        for setting, parts in _TABLES.items():
            for key, label in parts.items():
                field = _number(setting, required=setting != "move_caps")
                field.label, field.help_text = label, ""
                field.initial = getattr(season, setting).get(key)
                self.fields[f"{setting}.{key}"] = field
        kinds = [("", "No show"), *((kind.value, kind.label) for kind in WEEKLY_KINDS)]
        for week in range(1, settings.MAX_WEEKS + 1):
            self.fields[f"weeks.{week}"] = forms.ChoiceField(
                label=f"Week {week}",
                choices=kinds,
                required=False,
                initial=season.weeks[week - 1] if week <= len(season.weeks) else "",
            )
        for label, tie_break in zip(("First", "Second", "Third"), season.tie_breaks, strict=False):
            self.fields[f"tie_breaks.{label.lower()}"] = forms.ChoiceField(
                label=label, choices=TieBreak.choices, initial=tie_break
            )
        for name, field in self.fields.items():
            field.disabled = name.split(".")[0] in self.locked

    def parts(self) -> dict[str, list[forms.BoundField]]:
        parts = {
            setting: [field for field in self if field.name.startswith(f"{setting}.")]
            for setting in (*_TABLES, *_LISTS)
        }
        last_used = max((n for n, f in enumerate(parts["weeks"], 1) if f.value()), default=0)
        shown = last_used + SPARE_WEEKS_SHOWN
        return parts | {"weeks": parts["weeks"][:shown], "more_weeks": parts["weeks"][shown:]}

    def as_settings(self) -> dict[str, Any]:
        chosen = {name: self.cleaned_data[name] for name in self.base_fields}
        for setting in (*_TABLES, *_LISTS):
            given = {
                name.removeprefix(f"{setting}."): value
                for name, value in self.cleaned_data.items()
                if name.startswith(f"{setting}.") and value not in (None, "")
            }
            chosen[setting] = list(given.values()) if setting in _LISTS else given
        return chosen


def _part_of(field: str) -> str:
    return "tie_breaks" if field.startswith("tie_breaks.") else field


@get_or_post
@commissioner_only
def season_settings(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    if season.finished_at:
        messages.info(request, f"{season} has been rolled over, so its settings are fixed.")
        return redirect(season)
    edit = Edit(request, lambda data: SettingsForm(data, season), season, part_of=_part_of)
    form = edit.form

    def save(_: object) -> None:
        try:
            settings.change_settings(actor=request.user, season=season, **form.as_settings())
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
        template="league/settings.html",
        season=season,
        limits=settings.LIMITS,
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
