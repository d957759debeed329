"""One form for any number of a card's matches, with or without the show's own name and venue."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from hashlib import sha256

from django import forms
from django.forms.utils import pretty_name
from django.http import QueryDict

from league.booking.facts import roster_for
from league.booking.terms import RULE_BEHIND, terms_on_offer, with_terms
from league.booking.views.line_up import LineUp, LineUpWidget
from league.booking.whole_card import Change, refusals_under
from legion.core.forms import LongTextField
from legion.engine.house.rules import MAX_TIME_LIMIT
from legion.engine.match_types import MatchType
from matches.shows import schedule
from matches.shows.card import MAX_MATCHES, Booking
from matches.shows.models import BILLINGS, MAX_FINISH_LENGTH, Match, Show, type_names
from matches.titles.models import Belt


class BillForm(forms.Form):
    title = forms.CharField(label="Name", required=False, max_length=schedule.MAX_TITLE_LENGTH)
    venue = forms.CharField(required=False, max_length=schedule.MAX_VENUE_LENGTH)
    date = forms.DateField(
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        help_text="As billed. It moves no deadline.",
    )
    blurb = LongTextField(required=False, max_length=schedule.MAX_BLURB_LENGTH)


class MatchForm(forms.Form):
    type = forms.ChoiceField(
        choices=[("", "To fit the line-up"), *type_names().items()], required=False
    )
    line_up = forms.CharField(label="Line-up", required=False)
    stipulation = forms.CharField(
        max_length=100, required=False, help_text="Such as Ladder. It doesn't change the dice."
    )
    finish = forms.CharField(
        label="Won by",
        max_length=MAX_FINISH_LENGTH,
        required=False,
        help_text="Such as retrieving the briefcase, in place of pinfall or submission.",
    )
    belts = forms.MultipleChoiceField(
        label="At stake", required=False, widget=forms.CheckboxSelectMultiple
    )
    position = forms.IntegerField(
        label="Place on the card", min_value=1, max_value=MAX_MATCHES, required=False
    )
    is_removed = forms.BooleanField(
        label="Take this match off the card",
        required=False,
        help_text="Its lucky words and picks go too.",
    )
    elimination = forms.BooleanField(
        required=False, help_text="The match goes on until one side is left."
    )
    is_written = forms.BooleanField(
        label="Written match", required=False, help_text="No dice: a booker names the winner."
    )
    is_exhibition = forms.BooleanField(
        label="No points",
        required=False,
        help_text="It counts in careers, but not in the standings.",
    )
    billing = forms.ChoiceField(
        choices=[("", "By its place"), *BILLINGS.items()],
        required=False,
        help_text="It sets how many strategy cards are dealt.",
    )
    is_feud = forms.TypedChoiceField(
        label="Feud match",
        choices=[("", "As the feuds say"), (True, "Yes"), (False, "No")],
        coerce=lambda choice: choice == "True",
        empty_value=None,
        required=False,
        help_text="Two sides are in a running feud. It allows the discard Juiced.",
    )
    time_limit = forms.IntegerField(
        min_value=0,
        max_value=MAX_TIME_LIMIT,
        required=False,
        help_text="In turns. Leave it empty for the usual limit, or give 0 for none.",
    )


_FLAGS = ("elimination", "is_written", "is_exhibition")
_BOOKED = ("type", "stipulation", *_FLAGS, *RULE_BEHIND)


@dataclass
class Slot:
    """One match on the form. Its fields' names start with `prefix`."""

    prefix: str
    match: Match | None = None
    number: int | None = None
    """Its place, on a form that has the whole card."""
    type: str = ""
    """What a new match starts as."""


@dataclass
class Part:
    """A slot, as one form has it."""

    slot: Slot
    line_up: LineUp
    fields: dict[str, forms.BoundField] = field(default_factory=dict)

    @property
    def has_partners(self) -> bool:
        return self.fields["type"].value() in ["", *(one for one in MatchType if one.has_partners)]

    @property
    def terms(self) -> list[forms.BoundField]:
        return [self.fields[term] for term in RULE_BEHIND if term in self.fields]

    @property
    def is_unusual(self) -> bool:
        """Whether its folded fields have anything to show."""
        flags = [self.fields[name] for name in (*_FLAGS, "is_removed") if name in self.fields]
        has_loans = any(loan != ("", "") for loan in self.line_up.loans) or self.line_up.loans[1:]
        return any([has_loans, *(one.value() for one in flags), *(t.errors for t in self.terms)])

    @property
    def loans(self) -> list[tuple[str, str]]:
        return self.line_up.loans or [("", "")]

    @property
    def errors(self) -> list[str]:
        return [str(error) for one in self.fields.values() for error in one.errors]


class CardForm(forms.Form):
    """Of a card that isn't `is_open`, only the finishes can be changed."""

    token = forms.CharField(max_length=64, required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        data: QueryDict | None,
        show: Show,
        slots: Sequence[Slot],
        *,
        has_bill: bool,
        is_open: bool,
    ) -> None:
        super().__init__(data)
        self.show, self.has_bill = show, has_bill
        if has_bill:
            self.fields |= deepcopy(BillForm.base_fields)
            self.initial.update(vars(schedule.Bill.of(show)))
        self.belts = {str(belt.pk): belt for belt in Belt.objects.all()} if is_open else {}
        terms = terms_on_offer(show)
        self.parts = [
            self._part(slot, self._on_offer(slot, terms) if is_open else {"finish"})
            for slot in slots
        ]

    def _on_offer(self, slot: Slot, terms: list[str]) -> set[str]:
        is_guest = bool(slot.match and slot.match.is_guest)
        wanted = {term: term in terms for term in RULE_BEHIND} | {
            "time_limit": "time_limit" in terms and not is_guest,
            "is_exhibition": bool(self.show.week) and not is_guest,
            "belts": bool(self.belts),
            "position": bool(slot.number),
            "is_removed": bool(slot.number and slot.match),
        }
        return {name for name in MatchForm.base_fields if wanted.get(name, True)}

    def _part(self, slot: Slot, names: set[str]) -> Part:
        match, prefix = slot.match, slot.prefix
        saved = LineUp.of(match) if match else LineUp.blank(slot.type)
        part = Part(slot, saved)
        for name in filter(names.__contains__, MatchForm.base_fields):
            one = self.fields[prefix + name] = deepcopy(MatchForm.base_fields[name])
            one.label = one.label or pretty_name(name)
            if name == "line_up":
                one.widget = LineUpWidget(choices=[(saved.key, str(match))])
            elif name == "belts":
                assert isinstance(one, forms.ChoiceField)
                one.choices = [(pk, belt.name) for pk, belt in self.belts.items()]
            elif name == "position":
                one.widget.attrs["placeholder"] = slot.number
            part.fields[name] = self[prefix + name]
        self.initial.update({prefix + name: value for name, value in _initial(slot, saved).items()})
        if self.is_bound and "line_up" in names:
            part.line_up = self._as_meant(part)
        return part

    def _as_meant(self, part: Part) -> LineUp:
        """A line-up that this tab left alone follows what is saved."""
        assert isinstance(self.data, QueryDict)
        sent, match = LineUp.posted(self.data, part.slot.prefix), part.slot.match
        return LineUp.of(match) if match and part.fields["line_up"].value() != sent.key else sent

    @property
    def saved_fields(self) -> set[str]:
        """A new match has nothing saved that another tab could change."""
        of_matches = (part.fields.values() for part in self.parts if part.slot.match)
        return {*BillForm.base_fields, *(one.name for fields in of_matches for one in fields)}

    @property
    def bill(self) -> schedule.Bill:
        return schedule.Bill(**{name: self.cleaned_data[name] for name in BillForm.base_fields})

    def changes(self) -> list[Change]:
        """A match that is left alone has none, nor has a spare slot on a whole card."""
        changes = []
        for part in self.parts:
            changed = {name for name, one in part.fields.items() if one.name in self.changed_data}
            is_spare = part.slot.number and not changed - {"type", "position", "elimination"}
            if changed if part.slot.match else not is_spare:
                with refusals_under(part.slot.prefix):
                    changes.append(self._change(part, changed))
        return changes

    def _change(self, part: Part, changed: set[str]) -> Change:
        slot = part.slot
        typed = {name: self.cleaned_data[one.name] for name, one in part.fields.items()}
        change = Change(slot.prefix, slot.match, is_removed="is_removed" in changed)
        if not slot.match or changed & {"line_up", *_BOOKED}:
            change.booking = self._booking(part, is_as_saved="line_up" not in changed)
        if "belts" in changed:
            change.belts = [self.belts[pk] for pk in typed["belts"]]
        if "finish" in changed:
            change.finish = typed["finish"]
        if "position" in changed:
            change.position = typed["position"]
        if not slot.match and (token := self.cleaned_data["token"]):
            sending = [token, slot.prefix, part.line_up.key]
            change.form_token = sha256(repr(sending).encode()).hexdigest()
        return change

    def _booking(self, part: Part, *, is_as_saved: bool) -> Booking:
        match = part.slot.match
        line_up = LineUp.of(match) if match and is_as_saved else self._as_meant(part)
        if match and not is_as_saved:
            agents = [str(one.id) for one in roster_for(self.show).values() if one.team is None]
            line_up.pass_on_loans(LineUp.of(match), agents)
        sides, loans = line_up.resolve(self.show.season)
        offered = part.fields.keys() & _BOOKED
        typed = {name: self.cleaned_data[part.fields[name].name] for name in offered}
        typed["type"] = typed["type"] or MatchType.natural_for(list(map(len, sides))).value
        chosen = {term: typed.pop(term) for term in RULE_BEHIND if term in typed}
        return with_terms(Booking(sides=sides, loans=loans, **typed), chosen, match)


def _initial(slot: Slot, line_up: LineUp) -> dict[str, object]:
    match = slot.match
    if match is None:
        return {"type": slot.type, "line_up": line_up.key, "elimination": eliminates(slot.type)}
    return {name: getattr(match, name) for name in (*_BOOKED, "finish")} | {
        "line_up": line_up.key,
        "belts": [str(stake.belt_id) for stake in match.stakes.all()],
        "position": slot.number,
    }


def eliminates(match_type: str) -> bool:
    """Unless the booker says otherwise."""
    return any(one == match_type and one.is_crowd for one in MatchType)
