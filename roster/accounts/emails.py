"""E-mail addresses, and confirming that one reaches the handler who gave it."""

from celery import shared_task
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.urls import reverse

from legion.core.actions import action
from legion.core.mail import Letter, deliver, mail_is_set_up, resend_due, send_afresh
from legion.core.models import League
from legion.core.refusals import Refusal
from legion.core.text import checked_text
from legion.core.throttle import RateLimit
from roster.accounts.models import MAX_EMAIL_LENGTH, ConfirmationMail, EmailState, Handler

LINKS_FOR_AN_ACCOUNT = RateLimit("confirmation links for an account", most=5, minutes=60)
LINKS_TO_A_MAILBOX = RateLimit("confirmation links to one address", most=3, minutes=60)
WRONG_LINK = (
    "That link is more than a day old, or is for another account or address. "
    "Ask for a new one on your account page."
)


class _Tokens(PasswordResetTokenGenerator):
    key_salt = "confirming an address"

    def _make_hash_value(self, user: AbstractBaseUser, timestamp: int) -> str:
        return f"{user.pk} {timestamp} {getattr(user, 'email', '')}"


def checked_email(email: str) -> str:
    email = checked_text(email, "The e-mail address", limit=MAX_EMAIL_LENGTH, field="email")
    try:
        if email:
            validate_email(email)
    except ValidationError:
        raise Refusal("That isn't an e-mail address.", field="email") from None
    return email


def change_email(handler: Handler, email: str) -> None:
    """A step of an action."""
    if email != handler.email:
        handler.email, handler.email_state = email, EmailState.NEW
        handler.save(update_fields=["email", "email_state"])
        if needs_confirming(handler):
            ask_to_confirm(handler=handler)


def needs_confirming(handler: Handler) -> bool:
    return mail_is_set_up() and bool(handler.email) and not handler.email_is_confirmed


@action
def ask_to_confirm(*, handler: Handler) -> None:
    if not mail_is_set_up():
        raise Refusal("This league sends no e-mail.")
    if not needs_confirming(handler):
        raise Refusal("Your account has no address that needs confirming.")
    LINKS_FOR_AN_ACCOUNT.spend(str(handler.pk))
    LINKS_TO_A_MAILBOX.spend(handler.email.lower())
    send_afresh(ConfirmationMail.objects.all(), mail_confirmation, handler=handler)


def confirmation_path(handler: Handler) -> str:
    return reverse("confirm-email", args=[_Tokens().make_token(handler)])


def confirms(handler: Handler, token: str) -> bool:
    return bool(handler.email) and _Tokens().check_token(handler, token)


@action
def confirm_email(*, handler: Handler, token: str) -> None:
    """It takes the login as well as the link, or whoever has a mistyped address could do it."""
    if not confirms(handler, token):
        raise Refusal(WRONG_LINK)
    handler.email_state = EmailState.CONFIRMED
    handler.save(update_fields=["email_state"])


@shared_task
def mail_confirmation(request_id: int) -> None:
    deliver(ConfirmationMail.objects.all(), request_id, _letter)


def resend_due_confirmations() -> None:
    resend_due(ConfirmationMail.objects.all(), mail_confirmation)


def _letter(request: ConfirmationMail, league: League) -> Letter | None:
    """With no username: a stranger could choose both those words and who gets them."""
    if not needs_confirming(request.handler):
        return None
    path = confirmation_path(request.handler)
    paragraphs = [
        f"This address was given for an account at {league.name}. If that was you, open this "
        "link within a day, and log in if it asks you to.",
        league.link_to(path) or f"Add this to the address of the league's site: {path}",
        "If it wasn't you, do nothing.",
    ]
    return Letter(request.handler.email, "Confirm your e-mail address", paragraphs)
