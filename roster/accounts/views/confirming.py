"""The check before a change that someone at a borrowed browser must not make.

It is the password. For an account with none, it is a fresh visit to Discord.
"""

from datetime import timedelta
from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest
from django.utils import timezone

from legion.core.refusals import Refusal
from roster.accounts.decorators import HandlerRequest
from roster.accounts.logins import confirm_password

F = TypeVar("F", bound=forms.Form)

CONFIRMED_FOR = timedelta(minutes=5)


def note_confirmed(request: HttpRequest) -> None:
    request.session["confirmed_until"] = (timezone.now() + CONFIRMED_FOR).timestamp()


def must_visit_discord(request: HandlerRequest) -> bool:
    """For accounts/confirm.html."""
    is_fresh = request.session.get("confirmed_until", 0) > timezone.now().timestamp()
    return not (request.user.has_usable_password() or is_fresh)


def asking_for_proof(request: HandlerRequest, form: F) -> F:
    if not request.user.has_usable_password():
        del form.fields["password"]
    return form


def confirm_identity(request: HandlerRequest, data: dict[str, Any]) -> None:
    if request.user.has_usable_password():
        confirm_password(request.user, data.get("password", ""))
    elif must_visit_discord(request):
        raise Refusal("You have no password, so Discord must first confirm that it is you.")
