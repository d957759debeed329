"""A handler's own account, and confirming its e-mail address."""

from typing import Any

from django import forms
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_POST

from legion.core.edits import Edit
from legion.core.forms import form_page, posted, press
from legion.core.mail import mail_is_set_up
from legion.core.views.errors import dead_end
from roster.accounts import emails
from roster.accounts.actions import close_account, update_account
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.accounts.models import MAX_CONTACT_LENGTH, Handler, News
from roster.accounts.views.confirming import asking_for_proof, confirm_identity, must_visit_discord
from roster.accounts.views.fields import EmailField, PasswordField, ZoneField

NEWCOMERS_WAIT = (
    "You can apply, pick and read straight away. Until staff approve a character or a post of "
    "yours, what you post waits for them, and the public sees a number in place of your name."
)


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
    hears_news = forms.ChoiceField(
        label="When staff post news", choices=News.choices, required=False
    )
    discord_id = forms.CharField(
        label="Discord user id",
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
        help_text="To be pinged in reminders, if the league posts to Discord. In Discord, turn on "
        "Developer Mode under Advanced, open your profile and choose Copy User ID.",
    )
    shows_discord_name = forms.BooleanField(
        label="Show my Discord name to other members",
        required=False,
        help_text="On your page. The public and newcomers never see it.",
    )


class ClosingForm(forms.Form):
    password = PasswordField(label="Your password")


@handlers_only
def account(request: HandlerRequest) -> HttpResponse:
    handler = request.user
    details = (
        "time_zone",
        "contact",
        "email",
        "wants_email",
        "wants_reminders",
        "hears_news",
        "discord_id",
        *(["shows_discord_name"] if handler.discord_is_linked else []),
    )

    def save(data: dict[str, Any]) -> None:
        # Whoever has the address can reset the password.
        if is_new := data["email"] not in ("", handler.email):
            confirm_identity(request, data)
        update_account(handler=handler, **{name: data[name] for name in details})
        if is_new:
            tell_of_link(request, handler)

    def form_for(data: QueryDict | None) -> AccountForm:
        form = AccountForm(data, initial={name: getattr(handler, name) for name in details})
        if "shows_discord_name" in details:
            proved = form.fields["discord_id"]
            proved.disabled, proved.help_text = True, "Discord has proved it. Reminders ping it."
        else:
            del form.fields["shows_discord_name"]
        return asking_for_proof(request, form)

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
        must_visit_discord=must_visit_discord(request),
        sends_mail=mail_is_set_up(),
        to_confirm=emails.needs_confirming(handler) and handler.email,
        newcomers_wait=not handler.is_trusted and NEWCOMERS_WAIT,
    )


@handlers_only
def close(request: HandlerRequest) -> HttpResponse:
    def save(data: dict[str, Any]) -> None:
        confirm_identity(request, data)
        close_account(handler=request.user)
        auth.logout(request)

    return form_page(
        request,
        asking_for_proof(request, ClosingForm(posted(request))),
        save,
        title="Close your account",
        button="Close it for good",
        back=reverse("home"),
        done="Your account is closed. Thank you for the matches.",
        template="accounts/close.html",
        must_visit_discord=must_visit_discord(request),
    )


def _on_its_way(handler: Handler) -> str:
    return f"A link is on its way to {handler.email}. Open it to confirm that address."


def tell_of_link(request: HttpRequest, handler: Handler) -> None:
    """For a page that has just saved a new address."""
    if emails.needs_confirming(handler):
        messages.info(request, _on_its_way(handler))


@require_POST
@handlers_only
def send_link(request: HandlerRequest) -> HttpResponse:
    return press(
        request,
        lambda: emails.ask_to_confirm(handler=request.user),
        back=reverse("account"),
        done=_on_its_way(request.user),
    )


@handlers_only
def confirm_address(request: HandlerRequest, token: str) -> HttpResponse:
    handler = request.user
    if not emails.confirms(handler, token):
        return dead_end(request, "That link doesn't work", emails.WRONG_LINK, 404)
    return form_page(
        request,
        forms.Form(posted(request)),
        lambda data: emails.confirm_email(handler=handler, token=token),
        title="Confirm your e-mail address",
        kicker=handler.username,
        lead=f"Whoever reads {handler.email} will be able to reset your password.",
        button="Confirm it",
        back=reverse("account"),
        done="Your e-mail address is confirmed.",
    )
