"""Signing up, and founding the league."""

from typing import Any

from django import forms
from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from legion.core.forms import form_page, get_or_post, posted
from legion.core.refusals import Refusal
from legion.core.throttle import visitor
from legion.core.views.errors import dead_end
from roster.accounts import actions as accounts
from roster.accounts import founding
from roster.accounts.models import Handler
from roster.accounts.views.account import NEWCOMERS_WAIT, tell_of_link
from roster.accounts.views.fields import (
    AddressField,
    EmailField,
    PasswordField,
    UsernameField,
    ZoneField,
)
from roster.accounts.views.login import next_page


class SignUpForm(forms.Form):
    username = UsernameField(help_text="Everyone sees this. Your wrestler's name comes later.")
    password = PasswordField(new=True)
    email = EmailField()
    time_zone = ZoneField(blank="The league's time zone", guess=True)


class FoundingForm(forms.Form):
    name = forms.CharField(label="League name", max_length=founding.MAX_NAME_LENGTH)
    time_zone = ZoneField(guess=True, help_text="Deadlines are set in this zone.")
    address = AddressField()
    username = UsernameField(label="Your username")
    password = PasswordField(new=True)
    email = EmailField()


def welcome(request: HttpRequest, handler: Handler) -> None:
    auth.login(request, handler)
    wait = "" if handler.is_trusted else f" {NEWCOMERS_WAIT}"
    messages.success(request, f"Welcome. Next, make your first wrestler.{wait}")
    tell_of_link(request, handler)


@never_cache
@get_or_post
def sign_up(request: HttpRequest, token: str = "") -> HttpResponse:
    onward = next_page(request) or reverse("my-wrestlers")
    if request.user.is_authenticated:
        return redirect(onward)
    try:
        accounts.check_way_in(token)
    except Refusal as refusal:
        return dead_end(request, "No way in just now", str(refusal), 403)

    def save(data: dict[str, Any]) -> None:
        welcome(request, accounts.sign_up(token=token, visitor=visitor(request), **data))

    return form_page(
        request,
        SignUpForm(posted(request)),
        save,
        title="Sign up",
        kicker="You are invited" if token else "Step into the ring",
        lead="An account makes you a handler: someone who writes a wrestler.",
        button="Sign up",
        back=onward,
        template="accounts/signup.html",
        invitation=token,
        next=next_page(request),
    )


@never_cache
@get_or_post
def found_league(request: HttpRequest, token: str) -> HttpResponse:
    if not founding.is_founding_token(token):
        raise Http404
    if founding.is_founded():
        reason = "This link works once, and the league has been founded. Log in to run it."
        return dead_end(request, "Already founded", reason, 404)
    # Only a suggestion: the founder sees it, and decides.
    form = FoundingForm(posted(request), initial={"address": request.build_absolute_uri("/")})

    def save(data: dict[str, Any]) -> None:
        founder = founding.found_league(token=token, **data)
        auth.login(request, founder)
        tell_of_link(request, founder)

    return form_page(
        request,
        form,
        save,
        title="Found your league",
        kicker="Opening night",
        lead="Name it, and make the account that runs it.",
        button="Found the league",
        back=reverse("home"),
        done="The league is founded, and you are its commissioner. "
        "Its settings and invitations are in the menu under your name.",
    )
