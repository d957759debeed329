"""Going to Discord and coming back: to log in, to sign up, to link an account, or to confirm."""

import secrets
from contextlib import suppress
from datetime import timedelta
from functools import wraps
from typing import Any, Literal
from urllib.parse import urlencode, urlsplit

from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from legion.core.forms import form_page, get_or_post, posted, refusals_flashed
from legion.core.refusals import Refusal
from legion.core.throttle import RateLimit, visitor
from roster.accounts.actions import check_way_in, checked_username
from roster.accounts.decorators import HandlerRequest, View, handlers_only
from roster.accounts.discord import actions, oauth
from roster.accounts.discord.oauth import DiscordUser
from roster.accounts.invitations import live_invitation
from roster.accounts.logins import confirm_password
from roster.accounts.models import Handler
from roster.accounts.views.confirming import CONFIRMED_FOR, note_confirmed
from roster.accounts.views.fields import PasswordField
from roster.accounts.views.joining import SignUpForm, welcome
from roster.accounts.views.login import next_page

# A visit makes at most two requests of Discord, so this limits those too.
VISITS = RateLimit("visits to Discord", most=40, minutes=15)
TIME_TO_FINISH = timedelta(minutes=15)
_VISIT, _NEWCOMER = "discord_visit", "discord_newcomer"
_HAVE_AN_ACCOUNT = "If you have an account here, log in to it and link Discord from there."


class PasswordForm(forms.Form):
    password = PasswordField(label="Your password")


def _if_set_up(view: View) -> View:
    @never_cache
    @wraps(view)
    def gated(request: HttpRequest) -> HttpResponseBase:
        if not settings.DISCORD_CLIENT_ID:
            raise Http404
        return view(request)

    return gated


def _keep(request: HttpRequest, key: str, facts: dict[str, Any]) -> None:
    until = (timezone.now() + TIME_TO_FINISH).timestamp()
    request.session[key] = facts | {"until": until, "handler": request.user.pk}


def _kept(request: HttpRequest, key: str) -> dict[str, Any]:
    """Empty once it is stale, or if somebody has logged in since."""
    facts = request.session.get(key)
    is_live = facts and facts["until"] > timezone.now().timestamp()
    return facts if facts and is_live and facts["handler"] == request.user.pk else {}


def _set_out(
    request: HttpRequest, purpose: Literal["log in", "link", "confirm"], back: str, **facts: str
) -> HttpResponse:
    """`back` is the page for any refusal."""
    site = urlsplit(oauth.site_address())
    if not site.hostname:
        raise Refusal("Discord needs the site's address. Ask the commissioner to set it.")
    # Under another name, the browser would come back without its session.
    if urlsplit(f"//{request.get_host()}").hostname != site.hostname:
        raise Refusal(f"Discord works only at {site.geturl()}. Try again from there.")
    VISITS.spend(visitor(request))
    state = secrets.token_urlsafe(32)
    _keep(request, _VISIT, {"state": state, "purpose": purpose, "back": back, **facts})
    return redirect(oauth.consent_address(state))


@_if_set_up
@require_POST
def log_in(request: HttpRequest) -> HttpResponse:
    onward, token = next_page(request), request.POST.get("invitation", "")
    if request.user.is_authenticated:
        return redirect(onward or reverse("home"))
    token = token if live_invitation(token) else ""
    back = reverse("invited", args=[token]) if token else reverse("login")
    back += f"?{urlencode({'next': onward})}" if onward else ""
    with refusals_flashed(request):
        return _set_out(request, "log in", back, next=onward, token=token)
    return redirect(back)


@_if_set_up
@require_POST
@handlers_only
def confirm(request: HandlerRequest) -> HttpResponse:
    back = next_page(request) or reverse("account")
    with refusals_flashed(request):
        return _set_out(request, "confirm", back)
    return redirect(back)


@_if_set_up
@handlers_only
def link(request: HandlerRequest) -> HttpResponse:
    back = reverse("account")
    if request.user.discord_is_linked:
        return redirect(back)

    def save(data: dict[str, Any]) -> HttpResponse:
        confirm_password(request.user, data["password"])
        return _set_out(request, "link", back)

    return form_page(
        request,
        PasswordForm(posted(request)),
        save,
        title="Link Discord",
        lead="That Discord account will log in as you, and be the one that reminders ping. "
        "This site keeps only its id and username.",
        button="Go on to Discord",
        back=back,
    )


@handlers_only
def unlink(request: HandlerRequest) -> HttpResponse:
    """It outlasts the league's turning Discord off, so that nobody is left with a link."""
    handler, back = request.user, reverse("account")
    if not handler.discord_is_linked:
        raise Http404
    if not handler.has_usable_password():
        messages.error(request, actions.ONLY_WAY_IN)
        return redirect("change-password")

    def save(data: dict[str, Any]) -> None:
        confirm_password(handler, data["password"])
        actions.unlink_discord(handler=handler)

    return form_page(
        request,
        PasswordForm(posted(request)),
        save,
        title="Unlink Discord",
        lead="It will no longer log you in, or be pinged.",
        button="Unlink it",
        back=back,
        done="Discord is unlinked. To log out everywhere else, change your password.",
    )


@_if_set_up
@require_GET
def come_back(request: HttpRequest) -> HttpResponse:
    visit, handler = _kept(request, _VISIT), request.user
    if not (visit and constant_time_compare(visit["state"], request.GET.get("state", ""))):
        messages.error(request, oauth.STALE)
        return redirect("account" if handler.is_authenticated else "login")
    # Saved now, so that it can't be used again while Discord is slow.
    del request.session[_VISIT]
    request.session.save()
    with refusals_flashed(request):
        user = oauth.identify(_code(request))
        if not isinstance(handler, Handler):
            return _arrive(request, user, visit)
        if visit["purpose"] == "link":
            actions.link_discord(handler=handler, user=user)
            messages.success(request, f"The Discord account {user.name} is linked.")
        elif handler.discord_is_linked and handler.discord_id == user.id:
            note_confirmed(request)
            minutes = CONFIRMED_FOR.seconds // 60
            messages.success(request, f"Discord says that it is you. You have {minutes} minutes.")
        else:
            raise Refusal(f"The Discord account {user.name} isn't the one linked to yours.")
    return redirect(visit["back"])


def _code(request: HttpRequest) -> str:
    if request.GET.get("error") == "access_denied":
        raise Refusal("You cancelled at Discord, so nothing has changed.")
    if not (code := request.GET.get("code")):
        raise Refusal(oauth.NONSENSE)
    return code


def _arrive(request: HttpRequest, user: DiscordUser, visit: dict[str, Any]) -> HttpResponse:
    if handler := actions.recognise(user=user):
        auth.login(request, handler)
        return redirect(visit["next"] or reverse("home"))
    try:
        check_way_in(visit["token"])
    except Refusal as refusal:
        unknown = f"No handler has linked the Discord account {user.name}."
        raise Refusal(unknown, str(refusal), _HAVE_AN_ACCOUNT) from None
    _keep(request, _NEWCOMER, {"user": user, "token": visit["token"], "next": visit["next"]})
    return redirect("discord-signup")


@_if_set_up
@get_or_post
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("my-wrestlers")
    if not (newcomer := _kept(request, _NEWCOMER)):
        messages.error(request, oauth.STALE)
        return redirect("login")
    user = DiscordUser(*newcomer["user"])
    form = SignUpForm(posted(request), initial={"username": _free_name(user.name)})
    del form.fields["password"]

    def save(data: dict[str, Any]) -> None:
        handler = actions.sign_up_with_discord(
            user=user, token=newcomer["token"], visitor=visitor(request), **data
        )
        del request.session[_NEWCOMER]
        welcome(request, handler)

    return form_page(
        request,
        form,
        save,
        title="Choose your username",
        kicker=f"{user.name} on Discord",
        lead=f"This makes a new account. {_HAVE_AN_ACCOUNT}",
        button="Sign up",
        back=newcomer["next"] or reverse("my-wrestlers"),
        template="accounts/signup.html",
    )


def _free_name(name: str) -> str:
    for ending in ("", *"23456789"):
        with suppress(Refusal):
            return checked_username(name + ending)
    return ""
