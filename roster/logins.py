"""Checking passwords, at a pace that makes guessing them hopeless."""

from django.contrib.auth import authenticate

from legion.core.refusals import Refusal
from legion.core.text import name_key
from legion.core.throttle import RateLimit
from roster.models import Handler

MAX_PASSWORD_LENGTH = 1_000

# Neither limit is on the account alone, or a stranger could lock its handler out.
TRIES_AT_AN_ACCOUNT = RateLimit("tries at a password", most=8, minutes=15)
FAILURES_FROM_A_PLACE = RateLimit("failed logins", most=40, minutes=15)


def check_login(*, username: str, password: str, visitor: str) -> Handler:
    """Not an action: a refusal must not roll the count back, nor hashing hold the league up."""
    FAILURES_FROM_A_PLACE.check(visitor)
    pair = f"{visitor} {name_key(username)}"
    # Counted first, so that tries sent all at once are counted too.
    TRIES_AT_AN_ACCOUNT.spend(pair)
    handler = authenticate(username=username, password=password)
    if handler is None:
        FAILURES_FROM_A_PLACE.spend(visitor)
        raise Refusal("That username and password don't match an account.")
    TRIES_AT_AN_ACCOUNT.forgive(pair)
    return handler


def confirm_password(handler: Handler, password: str) -> None:
    """Asked before a change that someone at a borrowed browser must not make."""
    if not password:
        raise Refusal("Enter your password to confirm this.", field="password")
    who = f"handler {handler.pk}"
    TRIES_AT_AN_ACCOUNT.spend(who)
    if not handler.check_password(password):
        raise Refusal("That isn't your current password.", field="password")
    TRIES_AT_AN_ACCOUNT.forgive(who)
