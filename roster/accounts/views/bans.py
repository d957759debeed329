"""Showing someone the door, and letting them back in."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from legion.core.forms import ReasonForm, form_page, posted
from legion.core.refusals import Refusal
from roster.accounts.bans import MAX_DAYS_SUSPENDED, bar_account, let_back_in, require_say_over
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.accounts.models import Handler


class BarForm(ReasonForm):
    kind = forms.ChoiceField(
        label="What to do",
        choices=[("suspend", "Suspend them for some days"), ("ban", "Ban them, with no end")],
        initial="suspend",
        widget=forms.RadioSelect,
    )
    days = forms.IntegerField(
        label="Days, for a suspension",
        initial=7,
        required=False,
        min_value=1,
        max_value=MAX_DAYS_SUSPENDED,
    )
    hide_writing = forms.BooleanField(
        label="Hide all that they wrote",
        required=False,
        help_text="Their posts, comments and characters' bios, until staff show them again.",
    )

    field_order = ["kind", "days", "hide_writing", "reason"]


class LetBackForm(ReasonForm):
    show_writing = forms.BooleanField(
        label="Show their writing again", required=False, initial=True
    )


def _person(request: HandlerRequest, pk: int) -> Handler:
    person = get_object_or_404(Handler, pk=pk)
    require_say_over(request.user, person)
    return person


@staff_only
def bar(request: HandlerRequest, pk: int) -> HttpResponse:
    person = _person(request, pk)

    def save(data: dict[str, Any]) -> None:
        if data.pop("kind") == "ban":
            data["days"] = None
        elif data["days"] is None:
            raise Refusal("Say for how many days.", field="days")
        bar_account(actor=request.user, handler=person, **data)

    form = BarForm(posted(request))
    if person.writing_hidden:
        del form.fields["hide_writing"]
    return form_page(
        request,
        form,
        save,
        title=f"Suspend or ban {person}",
        lead="They are logged out everywhere, lose their API tokens, and are told why. "
        "Their characters stay on the roster. You can let them back in at any time.",
        button="Show them the door",
        back=person.get_absolute_url(),
        done=f"{person} is out.",
    )


@staff_only
def let_back(request: HandlerRequest, pk: int) -> HttpResponse:
    person = _person(request, pk)
    has_choice = person.is_barred and person.writing_hidden
    return form_page(
        request,
        (LetBackForm if has_choice else ReasonForm)(posted(request)),
        lambda data: let_back_in(actor=request.user, handler=person, **data),
        title=f"Let {person} back in" if person.is_barred else f"Show the writing of {person}",
        button="Let them back in" if person.is_barred else "Show it",
        back=person.get_absolute_url(),
        done=f"That is done, and {person} has been told.",
    )
