"""Choosing a build and an opponent."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from league.lab.asking import own_build
from league.lab.opponents import next_opponent, usual_rules
from legion.core.forms import LongTextField, offer_choices
from legion.engine import wrestler as engine
from legion.engine.errors import UnreadableError
from legion.engine.legality import MAX_ATTRIBUTE, MIN_ATTRIBUTE
from legion.engine.sheets import read_sheet, read_strategy
from roster.accounts.models import Handler
from roster.applications.actions import typed_list_problems
from roster.seasons.models import Season
from roster.wrestlers.details import MAX_LIST_TEXT
from roster.wrestlers.models import ATTRIBUTE_FIELDS, Wrestler
from roster.wrestlers.refitting import refitted

PASTED = "pasted"


class AgainstForm(forms.Form):
    against = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)

    def __init__(self, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.roster = {one.pk: one for one in Wrestler.objects.bookable().only("name")}
        offer_choices(self.fields["against"], [("", "The whole field"), *self.roster.items()])

    @property
    def opponent(self) -> Wrestler | None:
        return self.roster.get(self.cleaned_data["against"])


def _sheet(label: str) -> LongTextField:
    return LongTextField(
        rows=8,
        label=label,
        required=False,
        strip=False,
        help_text="As you would post it on a forum. Nothing here joins the roster.",
    )


class TryOutForm(AgainstForm):
    build = forms.ChoiceField(label="Your build", required=False)
    build_sheet = _sheet("The sheet")
    rival = forms.ChoiceField(label="Compare it with", required=False)
    rival_sheet = _sheet("The second sheet")

    def __init__(self, data: QueryDict | None, handler: Handler, **options: Any) -> None:
        super().__init__(data, **options)
        self.handler = handler
        self.own = {str(one.pk): one for one in handler.wrestlers.with_sheets()}
        if first := next(iter(self.own.values()), None):
            self.fields["against"].initial = next_opponent(first)
        self.builds: list[engine.Wrestler] = []
        self.warnings: list[str] = []
        offer_choices(self.fields["build"], [*self.own.items(), (PASTED, "A pasted sheet")])
        offer_choices(
            self.fields["rival"], [("", "Nothing"), *self.own.items(), (PASTED, "A second sheet")]
        )

    def clean(self) -> None:
        for name in ("build", "rival"):
            box = f"{name}_sheet"
            pick, text = self.cleaned_data.get(name), self.cleaned_data.get(box, "")
            if name in self.errors or box in self.errors:
                continue
            # The pick decides, since the page hides a box that isn't asked for.
            if pick in self.own:
                self.builds.append(own_build(self.handler, self.own[pick]))
            elif pick or name == "build":
                self._read(box, text)

    def _read(self, box: str, text: str) -> None:
        if not text.strip():
            self.add_error(box, "Paste a sheet here.")
            return
        season = Season.current()
        try:
            sheet = read_sheet(text, scale=season.scale, house=usual_rules(season).house)
        except UnreadableError as error:
            self.add_error(box, str(error))
            return
        for problem in sheet.problems:
            self.add_error(box, str(problem))
        self.warnings += [f"{sheet.name}: {warning}" for warning in sheet.warnings]
        if sheet.wrestler:
            self.builds.append(sheet.wrestler)


def _attribute(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=MIN_ATTRIBUTE, max_value=MAX_ATTRIBUTE)


class WhatIfForm(AgainstForm):
    strength = _attribute("Strength (STR)")
    speed = _attribute("Speed (SPD)")
    agility = _attribute("Agility (AGY)")
    strategy_text = LongTextField(rows=16, label="Strategy list", max_length=MAX_LIST_TEXT)

    def clean_strategy_text(self) -> str:
        text: str = self.cleaned_data["strategy_text"]
        if problems := typed_list_problems(text, Season.current()):
            raise forms.ValidationError([problem.message for problem in problems])
        return text

    def changed(self, build: engine.Wrestler) -> engine.Wrestler:
        attributes = {name: self.cleaned_data[name] for name in ATTRIBUTE_FIELDS.values()}
        strategy = read_strategy(self.cleaned_data["strategy_text"]).moves
        corner = replace(build.corner, orders=refitted(build.corner.orders, strategy))
        return replace(build, strategy=strategy, corner=corner, **attributes)
