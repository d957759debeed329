"""What the forms that change one match share."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpResponse

from legion.core.forms import form_page
from matches.shows.models import Match
from roster.accounts.decorators import HandlerRequest


def match_form_page(
    request: HandlerRequest, match: Match, form: forms.Form, act: Callable[..., None], **words: Any
) -> HttpResponse:
    return form_page(
        request,
        form,
        lambda data: act(actor=request.user, match=match, **data),
        kicker=f"{match.show} · {match}",
        back=match.get_absolute_url(),
        **words,
    )
