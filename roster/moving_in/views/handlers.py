"""Giving a handler who has signed up all the characters that moved in under their name."""

from django import forms
from django.http import HttpResponse
from django.urls import reverse

from legion.core.forms import form_page, offer_choices, posted
from legion.core.versions import Subject
from legion.engine.phrases import join_names
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.accounts.models import Handler
from roster.moving_in.settling import awaiting_handlers, hand_over_awaited


class AwaitedForm(forms.Form):
    awaited = forms.ChoiceField(label="Their name before the move", widget=forms.RadioSelect)
    to = forms.ModelChoiceField(
        Handler.objects.filter(is_active=True),
        label="Their account here",
        empty_label="Choose an account",
        help_text="Anyone can sign up under any name, so be sure that it is them.",
    )


def _choices() -> list[tuple[str, str]]:
    return [
        (key, f"{stable[0].awaited_handler}: {join_names([one.name for one in stable])}")
        for key, stable in awaiting_handlers().items()
    ]


@staff_only
def hand_over_all(request: HandlerRequest) -> HttpResponse:
    form, choices = AwaitedForm(posted(request), initial={"to": request.GET.get("to")}), _choices()
    offer_choices(form.fields["awaited"], choices)
    lead = "They get every character that moved in under their name, and see the strategy lists."
    return form_page(
        request,
        form,
        lambda data: hand_over_awaited(actor=request.user, **data),
        kicker="Moving in",
        title="Hand over a handler's characters",
        lead=lead if choices else "No character is waiting for a handler to sign up.",
        button="Hand over",
        back=reverse("handlers"),
        done="Their characters are handed over.",
        about=Subject("Who is waiting", _choices),
    )
