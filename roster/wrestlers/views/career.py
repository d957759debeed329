"""Hand-over, retirement and coming back."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from legion.core.edits import Edit
from legion.core.forms import ReasonForm, form_page, posted
from roster.accounts.decorators import HandlerRequest, handlers_only, staff_only
from roster.accounts.models import Handler
from roster.permissions import handles, require_handler_of
from roster.wrestlers.careers import hand_over, set_status
from roster.wrestlers.models import Wrestler

Status = Wrestler.Status


class HandOverForm(ReasonForm):
    to = forms.ModelChoiceField(
        Handler.objects.filter(is_active=True),
        label="New handler",
        empty_label="Nobody, for now",
        required=False,
    )
    field_order = ("to",)


class StatusForm(ReasonForm):
    status = forms.TypedChoiceField(
        coerce=Status,
        widget=forms.RadioSelect,
        choices=[
            (Status.ACTIVE, "Active: part of the show"),
            (Status.INACTIVE, "Inactive: taking a break"),
            (Status.RETIRED, "Retired: the boots are hung up"),
        ],
    )
    field_order = ("status",)


@staff_only
def handover(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = get_object_or_404(Wrestler, pk=pk)
    edit = Edit(
        request, lambda data: HandOverForm(data, initial={"to": wrestler.handler_id}), wrestler
    )
    edit.form.fields["to"].help_text = f"At present: {wrestler.handler or 'nobody'}."
    return form_page(
        request,
        edit,
        lambda data: hand_over(actor=request.user, wrestler=wrestler, **data),
        kicker=wrestler.name,
        title="Hand over",
        lead="The history stays. Both handlers are told, and the new one sees the strategy list.",
        button="Hand over",
        back=wrestler.get_absolute_url(),
        done=f"The handler of {wrestler} is saved.",
    )


@handlers_only
def status(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = get_object_or_404(Wrestler, pk=pk)
    require_handler_of(request.user, wrestler, or_staff=True)
    is_active = wrestler.status == Status.ACTIVE
    form = StatusForm(posted(request), initial={"status": None if is_active else Status.ACTIVE})
    if handles(request.user, wrestler):
        del form.fields["reason"]
    return form_page(
        request,
        form,
        lambda data: set_status(actor=request.user, wrestler=wrestler, **data),
        kicker=wrestler.name,
        title="Retire or rest" if is_active else "Come back",
        lead="Only active wrestlers are booked. The history stays, and anyone can come back.",
        button="Save",
        back=wrestler.get_absolute_url(),
        done=f"The status of {wrestler} is saved.",
    )
