"""Checking passwords, at a pace that makes guessing them hopeless."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.auth import authenticate
from django.utils import timezone

from legion.core.refusals import Refusal, TooOften
from legion.core.text import name_key
from legion.core.throttle import RateLimit
from roster.accounts.bans import require_not_barred
from roster.accounts.models import Handler

MAX_PASSWORD_LENGTH = 1_000

# Neither limit is on the account alone, or a stranger could lock its handler out.
TRIES_AT_AN_ACCOUNT = RateLimit("tries at a password", most=8, minutes=15)
FAILURES_FROM_A_PLACE = RateLimit("failed logins", most=40, minutes=15)


def check_login(*, username: str, password: str, visitor: str) -> Handler:
    """Not an action: a refusal must not roll the count back, nor hashing hold the league up."""
    key = name_key(username)
    account = Handler.objects.filter(username_key=key)
    reset_at = account.values_list("password_reset_at", flat=True).first()
    # A reset lifts both limits for its own account, and buys no guesses at another.
    window = timedelta(minutes=FAILURES_FROM_A_PLACE.minutes)
    is_just_reset = reset_at is not None and timezone.now() - reset_at < window
    if not is_just_reset:
        FAILURES_FROM_A_PLACE.check(visitor)
    pair = f"{visitor} {key} {reset_at}"
    # Counted first, so that tries sent all at once are counted too.
    TRIES_AT_AN_ACCOUNT.spend(pair)
    handler = authenticate(username=username, password=password)
    if handler is None:
        with suppress(TooOften):
            FAILURES_FROM_A_PLACE.spend(visitor)
        raise Refusal("That username and password don't match an account.")
    TRIES_AT_AN_ACCOUNT.forgive(pair)
    require_not_barred(handler)
    return handler


def confirm_password(handler: Handler, password: str) -> None:
    """Asked before a change that someone at a borrowed browser must not make."""
    if not password:
        raise Refusal("Enter your password to confirm this.", field="password")
    who = f"handler {handler.pk} {handler.password_reset_at}"
    TRIES_AT_AN_ACCOUNT.spend(who)
    if not handler.check_password(password):
        raise Refusal("That isn't your current password.", field="password")
    TRIES_AT_AN_ACCOUNT.forgive(who)
