"""A handler's own account."""

from typing import Any

from django import forms
from django.contrib import auth
from django.http import HttpResponse, QueryDict
from django.urls import reverse

from legion.core.edits import Edit
from legion.core.forms import form_page, get_or_post, posted
from legion.core.mail import mail_is_set_up
from roster.accounts.actions import close_account, update_account
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.accounts.emails import needs_confirming
from roster.accounts.logins import confirm_password
from roster.accounts.models import MAX_CONTACT_LENGTH
from roster.accounts.views.emails import tell_of_link
from roster.accounts.views.fields import EmailField, PasswordField, ZoneField
from roster.accounts.views.joining import NEWCOMERS_WAIT


class AccountForm(forms.Form):
    time_zone = ZoneField(blank="The league's time zone", help_text="Times are shown in it.")
    contact = forms.CharField(
        label="Other ways to reach you",
        required=False,
        max_length=MAX_CONTACT_LENGTH,
        help_text="A forum or chat name, say. Only staff see it.",
    )
    email = EmailField()
    password = PasswordField(
        label="Current password", required=False, help_text="Needed only for a new e-mail address."
    )
    wants_email = forms.BooleanField(label="E-mail me my notices", required=False)
    wants_reminders = forms.BooleanField(
        label="Remind me a day before my deadlines", required=False
    )
    discord_id = forms.CharField(
        label="Discord user id",
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
        help_text="To be pinged in reminders, if the league posts to Discord. In Discord, turn on "
        "Developer Mode under Advanced, open your profile and choose Copy User ID.",
    )


class ClosingForm(forms.Form):
    password = PasswordField(label="Your password")


@get_or_post
@handlers_only
def account(request: HandlerRequest) -> HttpResponse:
    handler = request.user
    details = ("time_zone", "contact", "email", "wants_email", "wants_reminders", "discord_id")

    def save(data: dict[str, Any]) -> None:
        # Whoever has the address can reset the password.
        if is_new := data["email"] not in ("", handler.email):
            confirm_password(handler, data["password"])
        update_account(handler=handler, **{name: data[name] for name in details})
        if is_new:
            tell_of_link(request, handler)

    def form_for(data: QueryDict | None) -> AccountForm:
        return AccountForm(data, initial={name: getattr(handler, name) for name in details})

    return form_page(
        request,
        Edit(request, form_for, handler),
        save,
        title="Your account",
        kicker=f"{handler.username}, {handler.role}",
        button="Save",
        back=reverse("account"),
        done="Your account is saved.",
        template="accounts/account.html",
        sends_mail=mail_is_set_up(),
        to_confirm=needs_confirming(handler) and handler.email,
        newcomers_wait=not handler.is_trusted and NEWCOMERS_WAIT,
    )


@get_or_post
@handlers_only
def close(request: HandlerRequest) -> HttpResponse:
    def save(data: dict[str, Any]) -> None:
        confirm_password(request.user, data["password"])
        close_account(handler=request.user)
        auth.logout(request)

    return form_page(
        request,
        ClosingForm(posted(request)),
        save,
        title="Close your account",
        button="Close it for good",
        back=reverse("home"),
        done="Your account is closed. Thank you for the matches.",
        template="accounts/close.html",
    )
