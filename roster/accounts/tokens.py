"""API tokens: making them, revoking them, and telling whose one is."""

import hashlib
import secrets
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from legion.core.actions import action, without_waiting
from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_name, name_key
from roster.accounts.bans import require_not_barred
from roster.accounts.models import MAX_TOKEN_NAME_LENGTH, ApiToken, Handler

MOST_TOKENS = 20
# So that a secret is known for what it is, when it turns up where it shouldn't.
PREFIX = "legion_"
USE_NOTED_EVERY = timedelta(minutes=1)


@action
def make_token(*, handler: Handler, name: str, read_only: bool) -> str:
    """Returns the secret, which can't be had again. The caller has confirmed who they are."""
    if not handler.is_active:
        raise Refusal("This account has been closed.")
    require_not_barred(handler)
    name = checked_name(name, "A name", limit=MAX_TOKEN_NAME_LENGTH)
    taken = [name_key(token.name) for token in handler.api_tokens.all()]
    if name_key(name) in taken:
        raise Refusal(f"You have a token called {name} already.", field="name")
    if len(taken) >= MOST_TOKENS:
        raise Refusal(f"An account can have {MOST_TOKENS} tokens. Revoke one first.")
    secret = PREFIX + secrets.token_hex(24)
    handler.api_tokens.create(name=name, digest=_digest(secret), read_only=read_only)
    notify([handler], f"An API token was made for your account: {name}", link=reverse("tokens"))
    return secret


@action
def revoke_token(*, actor: Handler, token: ApiToken) -> None:
    if token.handler_id != actor.pk:
        raise NotAllowed("Only its owner can revoke a token.")
    token.delete()


def token_for(secret: str) -> ApiToken | None:
    live = ApiToken.objects.filter(handler__is_active=True).select_related("handler")
    return live.filter(digest=_digest(secret)).first()


def note_use(token: ApiToken) -> None:
    """Not an action: a reader doesn't queue for this. If the league is busy, a later use does."""
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at >= USE_NOTED_EVERY:
        with without_waiting():
            ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)


def _digest(secret: str) -> str:
    # The secret is long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
