"""Asking Discord who somebody is. The token is used once, here, and never stored."""

import json
import re
from collections.abc import Mapping
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPException
from typing import Any, NamedTuple

from django.conf import settings
from django.urls import reverse

from legion.core import discord
from legion.core.cache import the_league
from legion.core.refusals import Refusal
from roster.accounts.models import DISCORD_ID, MAX_DISCORD_NAME_LENGTH

MAX_REPLY_BYTES = 65_536
STALE = "That visit to Discord has run out, or was used already. Try again."
NONSENSE = "Discord's answer made no sense. Try again in a few minutes."


class DiscordUser(NamedTuple):
    id: str
    name: str


def site_address() -> str:
    """Blank while the league has no address. Never the request's host, which its sender chooses."""
    return settings.LEGION_URL or the_league().address


def redirect_address() -> str:
    return site_address() and site_address() + reverse("discord-return")


def consent_address(state: str) -> str:
    from oauthlib.oauth2 import WebApplicationClient

    # Discord asks every time, so that nobody is logged in or confirmed without a press.
    return WebApplicationClient(settings.DISCORD_CLIENT_ID).prepare_request_uri(
        settings.DISCORD_CONSENT_PAGE, redirect_address(), ["identify"], state, prompt="consent"
    )


def identify(code: str) -> DiscordUser:
    """This waits on Discord, so no action may call it."""
    from oauthlib.oauth2 import OAuth2Error, WebApplicationClient

    client = WebApplicationClient(settings.DISCORD_CLIENT_ID)
    form = client.prepare_request_body(
        code, redirect_address(), client_secret=settings.DISCORD_CLIENT_SECRET
    )
    as_form = {"Content-Type": "application/x-www-form-urlencoded"}
    try:
        client.parse_request_body_response(json.dumps(_ask("/oauth2/token", as_form, form)))
        _, bearer, _ = client.add_token("https://discord.com")
        user = _ask("/users/@me", bearer or {})
        number, name = user["id"], user["username"]
        is_name = 0 < len(name) <= MAX_DISCORD_NAME_LENGTH and name.isprintable()
        if is_name and re.fullmatch(DISCORD_ID, number):
            return DiscordUser(number, name)
    except (OAuth2Error, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass  # The error itself may quote the token.
    raise Refusal(NONSENSE)


def _ask(path: str, headers: Mapping[str, str], form: str | None = None) -> Any:
    headers = {**headers, "User-Agent": discord.user_agent(site_address())}
    try:
        with closing(discord.open_connection()) as connection:
            connection.request("POST" if form else "GET", f"/api/v10{path}", form, headers)
            with connection.getresponse() as reply:
                status, body = reply.status, reply.read(MAX_REPLY_BYTES)
    except TimeoutError:
        raise Refusal("Discord didn't answer in time. Try again in a few minutes.") from None
    except (OSError, HTTPException) as error:
        cause = type(error).__name__
        raise Refusal(f"Discord couldn't be reached ({cause}). Try again later.") from None
    if status != HTTPStatus.OK:
        raise Refusal(_trouble(status, body))
    return json.loads(body)


def _trouble(status: int, body: bytes) -> str:
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return "Discord has asked this site to slow down (429). Try again in a few minutes."
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return f"Discord had a fault ({status}). Try again in a few minutes."
    if b"invalid_client" in body:
        return "Discord doesn't accept this league's client id or secret. Tell the commissioner."
    if b"redirect_uri" in body:
        return "Discord doesn't accept this league's redirect address. Tell the commissioner."
    if b"invalid_grant" in body:
        return STALE
    return f"Discord refused ({status}). Try again, and tell the commissioner if it goes on."
