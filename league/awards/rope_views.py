"""The honours of the night on a show's page, and staff's form for them."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.utils.html import escape

from league.awards import ropes
from league.awards.models import Rope
from legion.core.edits import Edit
from legion.core.forms import OptionalReasonForm, form_page
from matches.shows.finding import show_at
from matches.shows.models import Show
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.accounts.models import Viewer
from roster.wrestlers.models import Wrestler

FIELDS = {place: place.name.lower() for place in Rope.Place}


class RopesForm(OptionalReasonForm):
    """It opens with those who have the ropes or, until they are decided, with the dice's choice."""

    def __init__(self, data: QueryDict | None, show: Show, *, asks: bool = True) -> None:
        super().__init__(data)
        contenders = ropes.contenders_on(show) if asks else []
        if not contenders:
            return
        proposal = ropes.proposal_from(contenders)
        opening = ropes.ropes_of(show) if ropes.are_decided(show) else proposal
        holders = {rope.place: rope.wrestler.pk for rope in opening}
        advice = {rope.place: f"The dice say {rope.wrestler}. {rope.citation}" for rope in proposal}
        wrestlers = {str(one.wrestler.pk): one.wrestler for one in contenders}
        for place, name in FIELDS.items():
            self.fields[name] = forms.TypedChoiceField(
                label=place.label,
                choices=[*((pk, one.name) for pk, one in wrestlers.items()), ("", "Nobody")],
                coerce=wrestlers.__getitem__,
                required=False,
                empty_value=None,
                initial=holders.get(place),
                help_text=escape(advice.get(place, "")),
                widget=forms.Select({"class": "form-select"}),
                error_messages={"invalid_choice": "That wrestler has no result on this show."},
            )
        self.order_fields([name for name in self.fields if name != "reason"])

    @property
    def rope_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in FIELDS.values() if name in self.fields]

    def chosen(self) -> list[Wrestler | None]:
        return [self.cleaned_data[field.name] for field in self.rope_fields]


def honours_context(show: Show, viewer: Viewer) -> dict[str, Any]:
    """For awards/honours.html."""
    if not show.is_published:
        return {}
    given = ropes.ropes_of(show)
    may_give = viewer.is_staff and show.season.finished_at is None
    is_asked = may_give and not given and not ropes.are_decided(show)
    form = RopesForm(None, show, asks=is_asked)
    leads = is_asked and ropes.show_to_honour(show.season) == show
    honours = {"ropes": given, "may_give": may_give, "fields": form.rope_fields, "leads": leads}
    return {"honours": honours}


@staff_only
def show_honours(request: HandlerRequest, pk: int) -> HttpResponse:
    show = show_at(pk)
    edit = Edit(request, lambda data: RopesForm(data, show))
    return form_page(
        request,
        edit,
        lambda data: ropes.give_ropes(
            actor=request.user, show=show, wrestlers=edit.form.chosen(), reason=data["reason"]
        ),
        kicker=show.with_week,
        title="The honours of the night",
        lead="For anyone with a published result on the show. Taking one away needs a reason.",
        button="Save the honours",
        back=f"{show.get_absolute_url()}#honours",
        done="The honours of the night are saved.",
    )
