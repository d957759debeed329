"""The exhibition form: a slot for each wrestler, pasted or picked."""

import secrets
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Field, Fieldset, Layout
from django import forms
from django.http import QueryDict

from legion.core.text import name_key
from legion.engine.bout import MAX_SEED_LENGTH, Bout, Rules
from legion.engine.bout_json import bout_to_json
from legion.engine.checks import Check
from legion.engine.errors import RuleError, UnreadableError
from legion.engine.house.corner import PLAIN_CORNER
from legion.engine.house.rules import Billing, HouseRules
from legion.engine.match_types import MatchType
from legion.engine.sheets import MAX_SHEET_BYTES, read_sheet, split_sheets
from legion.engine.wrestler import Wrestler
from matches.exhibitions.actions import MAX_WRESTLERS
from matches.shows.models import BILLINGS
from roster.seasons.house_rules import IN_THE_RING, HouseRule, for_the_engine
from roster.seasons.models import Season

MIN_SLOTS = 2


class ExhibitionForm(forms.Form):
    token = forms.CharField(widget=forms.HiddenInput, required=False, max_length=64)
    type = forms.ChoiceField(
        label="Match type",
        required=False,
        choices=[("", "Whatever fits the line-up"), *((t.value, t.label) for t in MatchType)],
    )
    elimination = forms.ChoiceField(
        label="Falls",
        required=False,
        choices=[("", "As usual for the type"), ("no", "First fall wins"), ("yes", "Elimination")],
    )
    check = forms.ChoiceField(
        label="Moves are checked against",
        required=False,
        choices=[
            (Check.LOWEST.value, "The lowest attribute"),
            (Check.AVERAGE.value, "The average attribute"),
            (Check.EACH.value, "Each attribute in turn"),
        ],
    )
    seed = forms.CharField(
        required=False,
        strip=False,
        max_length=MAX_SEED_LENGTH,
        help_text="Optional. The same seed gives the same match.",
    )

    def __init__(
        self,
        data: QueryDict | None,
        *,
        picks: Mapping[str, Wrestler],
        roster: Mapping[int, Wrestler],
        season: Season,
        slots: int = MIN_SLOTS,
        initial: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(data, initial={"token": secrets.token_hex(16), **(initial or {})})
        self.examples, self.season = picks, season
        self.roster = {f"roster-{pk}": sheet for pk, sheet in roster.items()}
        self.slots = range(1, max(MIN_SLOTS, min(slots, MAX_WRESTLERS)) + 1)
        self.warnings: list[str] = []
        for slot in self.slots:
            self._add_slot(slot)
        self.helper = FormHelper()
        self.helper.form_tag = False
        self.helper.layout = Layout(
            "token",
            Div(*map(self._slot_layout, self.slots), css_class="tiles tiles-wide"),
            Fieldset(
                "The match",
                Div("type", "elimination", "check", "seed", css_class="field-row"),
                css_class="panel",
            ),
            *self._add_house_rules(),
        )

    @staticmethod
    def slots_in(data: QueryDict) -> int:
        sent = [n for n in range(1, MAX_WRESTLERS + 1) if {f"pick{n}", f"sheet{n}"} & data.keys()]
        return max(sent, default=MIN_SLOTS)

    def _add_slot(self, slot: int) -> None:
        groups = {"The roster, as last published": self.roster, "Example sheets": self.examples}
        picks = [
            (label, [(key, wrestler.name) for key, wrestler in group.items()])
            for label, group in groups.items()
            if group
        ]
        teams = [(str(team), f"Team {team}") for team in self.slots]
        self.fields[f"pick{slot}"] = forms.ChoiceField(
            label="Pick a wrestler", required=False, choices=[("", "Nobody: I'll paste"), *picks]
        )
        self.fields[f"sheet{slot}"] = forms.CharField(
            label="Or paste a sheet",
            required=False,
            strip=False,
            widget=forms.Textarea({"rows": 9, "spellcheck": "false"}),
        )
        self.fields[f"team{slot}"] = forms.ChoiceField(
            label="Team", required=False, choices=[("", "None"), *teams]
        )

    def _add_house_rules(self) -> list[Fieldset]:
        """Those that the season has on. Without any, the form says nothing of them."""
        offered = [rule for rule in IN_THE_RING if rule.is_on(self.season)]
        if HouseRule.TIME_LIMITS in offered and not self.season.time_limit:
            offered.remove(HouseRule.TIME_LIMITS)
        if not offered:
            return []
        self.fields["house_rules"] = forms.TypedMultipleChoiceField(
            label="Use these, as the season has them",
            required=False,
            coerce=HouseRule,
            choices=[(rule.value, rule.label) for rule in offered],
            widget=forms.CheckboxSelectMultiple,
        )
        if HouseRule.CARDS not in offered:
            return [Fieldset("House rules", "house_rules", css_class="panel")]
        self.fields["billing"] = forms.ChoiceField(
            required=False,
            choices=list(BILLINGS.items()),
            initial=Billing.MID_CARD.value,
            help_text="It sets how many strategy cards are dealt.",
        )
        both = Div("house_rules", "billing", css_class="field-row")
        return [Fieldset("House rules", both, css_class="panel")]

    def _house_rules(self, wrestlers: int = 2) -> HouseRules:
        house = for_the_engine(self.season, self.cleaned_data.get("house_rules", ()), wrestlers)
        if house.cards and (billing := self.cleaned_data.get("billing")):
            return replace(house, cards=replace(house.cards, billing=Billing(billing)))
        return house

    def _slot_layout(self, slot: int) -> Fieldset:
        choices = [Field(f"pick{slot}", data_replaces=f"id_sheet{slot}")]
        if len(self.slots) > MIN_SLOTS or self[f"team{slot}"].value():
            choices.append(Field(f"team{slot}"))
        return Fieldset(
            f"Wrestler {slot}",
            Div(*choices, css_class="field-row"),
            Field(f"sheet{slot}", css_class="font-monospace"),
            css_class="panel",
        )

    def clean(self) -> None:
        entrants = [
            (self.cleaned_data.get(f"team{slot}", ""), slot, wrestler)
            for slot in self.slots
            for wrestler in self._wrestlers_in(slot)
        ]
        if self.errors:
            return
        if len(entrants) < 2:
            raise forms.ValidationError("A match needs two wrestlers or more. Pick or paste them.")
        chosen = MatchType(self.cleaned_data["type"]) if self.cleaned_data["type"] else None
        sides = _sides(entrants, in_teams=bool(chosen and chosen.has_partners))
        check = Check(self.cleaned_data["check"] or Check.LOWEST)
        try:
            self.bout = Bout(
                type=chosen or MatchType.natural_for([len(side) for side in sides]),
                sides=sides,
                elimination={"yes": True, "no": False}.get(self.cleaned_data["elimination"]),
                rules=Rules(check, house=self._house_rules(len(entrants))),
                seed=self.cleaned_data["seed"] or None,
            )
        except RuleError as error:
            raise forms.ValidationError(list(error.problems)) from None

    def sending(self) -> str:
        """The same for a double click, and different once anything on the form has changed."""
        token = self.cleaned_data["token"] or secrets.token_hex(16)
        return sha256(f"{token}{bout_to_json(self.bout)!a}".encode()).hexdigest()

    def _wrestlers_in(self, slot: int) -> list[Wrestler]:
        field = f"sheet{slot}"
        pick, text = self.cleaned_data.get(f"pick{slot}"), self.cleaned_data.get(field, "")
        if not text.strip():
            return [self._picked(pick)] if pick else []
        if pick:
            self.add_error(field, "You picked a wrestler and pasted a sheet. Clear one of them.")
            return []
        if len(text.encode()) > MAX_SHEET_BYTES:
            self.add_error(field, f"That is over the limit of {MAX_SHEET_BYTES // 1024} kB.")
            return []
        parts = split_sheets(text) or [(1, text)]
        if len(parts) > MAX_WRESTLERS:
            self.add_error(field, f"That is {len(parts)} sheets; the limit is {MAX_WRESTLERS}.")
            return []
        read = (self._read(field, part, first_line) for first_line, part in parts)
        return [wrestler for wrestler in read if wrestler]

    def _picked(self, key: str) -> Wrestler:
        if key in self.roster:
            sheet, has_house_rules = self.roster[key], self.cleaned_data.get("house_rules")
            return sheet if has_house_rules else replace(sheet, corner=PLAIN_CORNER)
        example = self.examples[key]
        rivals = (self.roster.get(self.cleaned_data.get(f"pick{slot}", "")) for slot in self.slots)
        # No two in a bout may share a name, and the roster's wrestler has the better claim.
        if any(rival and name_key(rival.name) == name_key(example.name) for rival in rivals):
            return replace(example, name=f"{example.name} (example)")
        return example

    def _read(self, field: str, text: str, first_line: int) -> Wrestler | None:
        try:
            sheet = read_sheet(text, first_line=first_line, house=self._house_rules())
        except UnreadableError as error:
            self.add_error(field, str(error))
            return None
        for problem in sheet.problems:
            self.add_error(field, str(problem))
        self.warnings += [f"{sheet.name}: {warning}" for warning in sheet.warnings]
        return sheet.wrestler


def _sides(
    entrants: list[tuple[str, int, Wrestler]], *, in_teams: bool
) -> tuple[tuple[Wrestler, ...], ...]:
    """Entrants are (team or "", slot, wrestler)."""
    wrestlers = [wrestler for _, _, wrestler in entrants]
    one_to_a_slot = len({slot for _, slot, _ in entrants}) in (1, len(entrants))
    if in_teams and one_to_a_slot and not any(team for team, _, _ in entrants):
        if len(wrestlers) % 2:
            raise forms.ValidationError("Say which team each wrestler is on.")
        half = len(wrestlers) // 2
        return tuple(wrestlers[:half]), tuple(wrestlers[half:])
    sides: defaultdict[str, list[Wrestler]] = defaultdict(list)
    for number, (team, slot, wrestler) in enumerate(entrants):
        sides[team or (f"slot {slot}" if in_teams else f"alone {number}")].append(wrestler)
    return tuple(map(tuple, sides.values()))
