"""Changing a password, and getting a new one when it is forgotten."""

from contextlib import suppress

from celery import shared_task
from django.contrib.auth.tokens import default_token_generator
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from legion.core.actions import action
from legion.core.log import record_about
from legion.core.mail import Letter, deliver, mail_is_set_up, resend_due, send_afresh
from legion.core.models import League
from legion.core.notices import notify
from legion.core.refusals import Refusal, TooOften
from legion.core.text import name_key
from legion.core.throttle import RateLimit
from roster.accounts.actions import check_new_password
from roster.accounts.bans import require_not_barred
from roster.accounts.discord.actions import unlink_discord
from roster.accounts.models import EmailState, Handler, ResetMail
from roster.permissions import require_commissioner

RESET_REQUESTS = RateLimit("requests for a reset link", most=10, minutes=60)
RESET_MAILS = RateLimit("reset e-mails", most=3, minutes=60)
SPENT_LINK = "That link has been used or is more than a day old. Ask for a new one."


@action
def change_password(*, handler: Handler, new_password: str) -> None:
    """The caller has confirmed who they are. Sessions, reset links and API tokens end.

    So does a link to Discord, which whoever knew the old password could have made.
    """
    check_new_password(new_password, handler, field="new_password")
    had_one = handler.has_usable_password()
    handler.set_password(new_password)
    handler.save(update_fields=["password"])
    handler.api_tokens.all().delete()
    if had_one:
        unlink_discord(handler=handler)


def reset_path(handler: Handler) -> str:
    return reverse("reset-password", args=[handler.pk, default_token_generator.make_token(handler)])


def opens_account(handler: Handler, token: str) -> bool:
    return handler.is_active and default_token_generator.check_token(handler, token)


@action
def reset_password(*, handler: Handler, token: str, new_password: str) -> None:
    if not opens_account(handler, token):
        raise Refusal(SPENT_LINK)
    require_not_barred(handler)
    change_password(handler=handler, new_password=new_password)
    # Even with no old password: the Discord account may be what was stolen.
    unlink_discord(handler=handler)
    handler.password_reset_at = timezone.now()
    handler.save(update_fields=["password_reset_at"])


@action
def make_reset_link(*, actor: Handler | None, handler: Handler) -> str:
    """Returns its path. `actor` is None for whoever runs the server."""
    if actor:
        require_commissioner(actor)
    if not handler.is_active:
        raise Refusal("That account has been closed.")
    if handler.is_barred:
        raise Refusal("That account is suspended or banned. Let it back in first.")
    link = handler.get_absolute_url()
    reason = "" if actor else "Asked for at the server's command line."
    record_about(actor, "made a password reset link for", handler, reason=reason)
    notify([handler], "A password reset link was made for your account", link=link)
    return reset_path(handler)


def can_mail_resets() -> bool:
    return mail_is_set_up() and bool(League.current().address)


@action
def ask_for_reset(*, account: str, visitor: str) -> None:
    """`account` is a username or an address. The asker can't tell whether it matched."""
    if not can_mail_resets():
        raise Refusal("This league sends no e-mail. Ask the commissioner for a reset link.")
    RESET_REQUESTS.spend(visitor)
    named = Q(username_key=name_key(account)) | Q(email__iexact=account.strip())
    for handler in Handler.objects.filter(named, is_active=True, email_state=EmailState.CONFIRMED):
        with suppress(TooOften):
            RESET_MAILS.spend(handler.email.lower())
            send_afresh(ResetMail.objects.all(), mail_reset_link, handler=handler)


@shared_task
def mail_reset_link(request_id: int) -> None:
    deliver(ResetMail.objects.all(), request_id, _letter)


def resend_due_reset_links() -> None:
    resend_due(ResetMail.objects.all(), mail_reset_link)


def _letter(request: ResetMail, league: League) -> Letter | None:
    handler = request.handler
    if not (handler.is_active and handler.email_is_confirmed and league.address):
        return None
    paragraphs = [
        f"Choose a new password for {handler.username} here. The link works once, within a day.",
        league.link_to(reset_path(handler)),
        "If you didn't ask for this, do nothing: your password stays as it is.",
    ]
    return Letter(handler.email, "Reset your password", paragraphs)
