"""A handler's password and API tokens. A token reaches no page, so it can't make another."""

from typing import Any

from django import forms
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from legion.core.forms import form_page, get_or_post, posted, press, refusals_into
from legion.core.throttle import visitor
from legion.core.views.errors import dead_end
from roster.accounts import passwords
from roster.accounts.bans import why_barred
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.accounts.models import MAX_EMAIL_LENGTH, MAX_TOKEN_NAME_LENGTH, ApiToken, Handler
from roster.accounts.tokens import MOST_TOKENS, make_token, revoke_token
from roster.accounts.views.confirming import asking_for_proof, confirm_identity, must_visit_discord
from roster.accounts.views.fields import PasswordField, UsernameField


class ChangeForm(forms.Form):
    password = PasswordField(label="Current password")
    new_password = PasswordField(new=True)


class ForgotForm(forms.Form):
    account = UsernameField(label="Username or e-mail address", max_length=MAX_EMAIL_LENGTH)


class ResetForm(forms.Form):
    new_password = PasswordField(new=True)


def _also_ends(handler: Handler, *, unlinks: bool) -> str:
    tokens = "This ends your API tokens. " if handler.api_tokens.exists() else ""
    link = "Discord will be unlinked, in case somebody else has it. You can link it again."
    return (tokens + link if unlinks and handler.discord_is_linked else tokens).strip()


@handlers_only
def change(request: HandlerRequest) -> HttpResponse:
    def save(data: dict[str, Any]) -> None:
        confirm_identity(request, data)
        passwords.change_password(handler=request.user, new_password=data["new_password"])
        auth.update_session_auth_hash(request, request.user)

    has_one = request.user.has_usable_password()
    return form_page(
        request,
        asking_for_proof(request, ChangeForm(posted(request))),
        save,
        title="Change your password" if has_one else "Set a password",
        lead=_also_ends(request.user, unlinks=has_one),
        button="Change it" if has_one else "Set it",
        back=reverse("account"),
        done=f"Your password is {'changed' if has_one else 'set'}, "
        "and you are logged out everywhere else.",
        template="accounts/password.html",
        must_visit_discord=must_visit_discord(request),
    )


@get_or_post
def forgot(request: HttpRequest) -> HttpResponse:
    title = "Forgotten password"
    if not passwords.can_mail_resets():
        reason = "This league doesn't send reset links by e-mail. Ask the commissioner for one."
        return dead_end(request, title, reason, 200)
    return form_page(
        request,
        ForgotForm(posted(request)),
        lambda data: passwords.ask_for_reset(visitor=visitor(request), **data),
        title=title,
        lead="If your account has no confirmed e-mail address, ask the commissioner for a link.",
        button="Send me a link",
        back=reverse("login"),
        done="If that account has a confirmed e-mail address, a link is on its way to it.",
    )


@never_cache
@get_or_post
def reset(request: HttpRequest, pk: int, token: str) -> HttpResponse:
    handler = Handler.objects.filter(pk=pk).first()
    if handler is None or not passwords.opens_account(handler, token):
        return dead_end(request, "That link has run out", passwords.SPENT_LINK, 404)
    if handler.is_barred:
        return dead_end(request, "No way in just now", why_barred(handler), 403)

    def save(data: dict[str, Any]) -> None:
        passwords.reset_password(handler=handler, token=token, **data)
        auth.login(request, handler)

    return form_page(
        request,
        ResetForm(posted(request)),
        save,
        title="Choose a new password",
        kicker=handler.username,
        lead=_also_ends(handler, unlinks=True),
        button="Save it and log in",
        back=reverse("home"),
        done="Your password is changed.",
    )


class TokenForm(forms.Form):
    name = forms.CharField(max_length=MAX_TOKEN_NAME_LENGTH, help_text="What will use it.")
    access = forms.ChoiceField(
        choices=[
            ("read", "Read-only: sees what you see, your strategy lists too"),
            ("full", "Full: also makes changes in your name"),
        ],
        initial="read",
        widget=forms.RadioSelect,
    )
    password = PasswordField(label="Your password")


@handlers_only
def tokens(request: HandlerRequest) -> HttpResponse:
    """The secret is in the reply to the POST, so that no session or address ever holds it."""
    form, secret = asking_for_proof(request, TokenForm(posted(request))), ""
    if form.is_valid():
        with refusals_into(form):
            typed = form.cleaned_data
            confirm_identity(request, typed)
            secret = make_token(
                handler=request.user, name=typed["name"], read_only=typed["access"] == "read"
            )
            form = asking_for_proof(request, TokenForm())
    context = {
        "title": "API tokens",
        "kicker": "Your account",
        "button": "Make a token",
        "form": form,
        "secret": secret,
        "me": request.build_absolute_uri(reverse("api-me")),
        "tokens": ApiToken.objects.visible_to(request.user),
        "most": MOST_TOKENS,
        "must_visit_discord": must_visit_discord(request),
    }
    return render(request, "accounts/tokens.html", context)


@require_POST
@handlers_only
def revoke(request: HandlerRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(ApiToken.objects.visible_to(request.user), pk=pk)
    return press(
        request,
        lambda: revoke_token(actor=request.user, token=token),
        back=reverse("tokens"),
        done=f"{token} is revoked.",
    )
