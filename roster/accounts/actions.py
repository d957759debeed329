"""Opening an account, looking after it, giving it a role, and closing it."""

import re

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils import timezone

from legion.core.actions import action
from legion.core.clock import checked_zone
from legion.core.log import record, record_about, rename
from legion.core.models import League
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_name, checked_text, name_key
from legion.core.throttle import RateLimit
from roster.accounts.bans import require_not_barred
from roster.accounts.emails import change_email, checked_email
from roster.accounts.invitations import live_invitation
from roster.accounts.logins import MAX_PASSWORD_LENGTH
from roster.accounts.models import (
    DISCORD_ID,
    FORMER,
    HIDDEN,
    MAX_CONTACT_LENGTH,
    MAX_USERNAME_LENGTH,
    NEWCOMER,
    Handler,
    Role,
)
from roster.applications.actions import delete_draft, withdraw_application
from roster.applications.models import Application
from roster.permissions import require_commissioner, require_staff
from roster.signals import handler_left, handler_trusted

SIGN_UPS = RateLimit("sign-ups from one place", most=20, minutes=60)


def check_way_in(token: str) -> None:
    """Refuses unless someone with this invitation token, or with none, may sign up now."""
    policy = League.current().sign_up
    if policy == League.SignUp.CLOSED:
        raise Refusal("This league isn't taking new handlers just now. Ask its commissioner.")
    if policy == League.SignUp.INVITED and not live_invitation(token):
        if token:
            raise Refusal("That invitation has run out or been revoked. Ask staff for another.")
        raise Refusal("This league is by invitation. Ask its staff for a link.")


@action
def sign_up(
    *,
    username: str,
    password: str | None,
    visitor: str,
    email: str = "",
    time_zone: str = "",
    token: str = "",
) -> Handler:
    """With no `password`, the caller gives the account another way in."""
    check_way_in(token)
    SIGN_UPS.spend(visitor)
    handler = create_account(username, password, email=email, time_zone=time_zone)
    if invitation := live_invitation(token):
        invitation.uses += 1
        invitation.save(update_fields=["uses"])
        trust(handler)
    else:
        handler.came_uninvited = True
        handler.save(update_fields=["came_uninvited"])
    return handler


def trust(handler: Handler) -> None:
    """A step of an action. From here on, what they post doesn't wait for staff."""
    handler.vouched_for = True
    handler.save(update_fields=["vouched_for"])
    handler_trusted.send(handler)


@action
def vouch_for(*, actor: Handler, handler: Handler) -> None:
    """For a newcomer with no post or application to approve, such as one who only picks."""
    require_staff(actor)
    if not handler.is_active:
        raise Refusal("That account has been closed.")
    if not handler.is_trusted:
        trust(handler)
        record_about(actor, "vouched for", handler)
        notify([handler], "Staff have vouched for you: your new posts go straight up")


def checked_username(username: str) -> str:
    username = checked_name(username, "A username", limit=MAX_USERNAME_LENGTH, field="username")
    key = name_key(username)
    stand_in = re.match(rf"{FORMER}|{HIDDEN}|{NEWCOMER} \d+$", key, re.IGNORECASE)
    reserved = stand_in or key == "the site"
    if reserved or Handler.objects.filter(username_key=key).exists():
        raise Refusal(f"The username {username} is taken.", field="username")
    return username


def create_account(
    username: str,
    password: str | None,
    *,
    email: str,
    time_zone: str = "",
    role: Role = Role.HANDLER,
) -> Handler:
    """A step of an action."""
    username, email = checked_username(username), checked_email(email)
    if password is not None:
        check_new_password(password, Handler(username=username, email=email), field="password")
    zone = time_zone and checked_zone(time_zone)
    handler = Handler.objects.create_user(username, "", password, time_zone=zone, role=role)
    change_email(handler, email)
    return handler


def check_new_password(password: str, handler: Handler, *, field: str) -> None:
    checked_text(password, "A password", limit=MAX_PASSWORD_LENGTH, field=field, required=True)
    try:
        validate_password(password, handler)
    except ValidationError as error:
        raise Refusal(*error.messages, field=field) from None


def _checked_discord_id(text: str) -> str:
    """A pasted mention, <@123…>, is as good as the number."""
    found = re.fullmatch(rf"(?:<@!?)?({DISCORD_ID})>?", text.strip())
    if found and int(found[1]) < 2**63:
        return found[1]
    if text.strip():
        raise Refusal("A Discord id is 17 to 19 digits, not a username.", field="discord_id")
    return ""


def _type_discord_id(handler: Handler, text: str) -> None:
    typed = _checked_discord_id(text)
    if typed == handler.discord_id:
        return
    if handler.discord_is_linked:
        raise Refusal("Discord has proved your id. Unlink it to give another.", field="discord_id")
    if Handler.objects.filter(discord_is_linked=True, discord_id=typed).exists():
        raise Refusal("Another handler has proved that this id is theirs.", field="discord_id")
    handler.discord_id = typed


@action
def update_account(
    *,
    handler: Handler,
    email: str,
    contact: str,
    time_zone: str,
    wants_email: bool,
    wants_reminders: bool,
    discord_id: str,
    hears_news: str = "",
    shows_discord_name: bool = False,
) -> None:
    if not handler.is_active:
        raise Refusal("This account has been closed.")
    handler.contact = checked_text(contact, "This", limit=MAX_CONTACT_LENGTH, field="contact")
    handler.time_zone = time_zone and checked_zone(time_zone)
    handler.wants_email, handler.wants_reminders = wants_email, wants_reminders
    _type_discord_id(handler, discord_id)
    handler.shows_discord_name = shows_discord_name and handler.discord_is_linked
    handler.hears_news = hears_news or handler.hears_news
    details = ["contact", "time_zone", "wants_email", "wants_reminders", "hears_news", "discord_id"]
    handler.save(update_fields=[*details, "shows_discord_name"])
    change_email(handler, checked_email(email))


@action
def close_account(*, handler: Handler) -> None:
    """The person goes; the league's history stays. The caller has confirmed who they are."""
    if not handler.is_active:
        return
    require_not_barred(handler)
    require_another_commissioner(handler)
    _drop_applications(handler)
    names = list(handler.wrestlers.values_list("name", flat=True))
    handler.wrestlers.update(handler=None)
    handler.invitations.live().update(revoked_at=timezone.now())
    handler.notices.all().delete()
    handler.api_tokens.all().delete()
    _wipe(handler)
    left = f", leaving {', '.join(names)} with no handler" if names else ""
    record(handler, f"closed their account{left}", link=handler.get_absolute_url())
    if names:
        notify(Handler.objects.staff(), f"A handler closed their account{left}", link="/log/")
    handler_left.send(handler)


def _drop_applications(handler: Handler) -> None:
    state = Application.State
    for application in handler.applications.all():
        if application.state == state.DRAFT:
            delete_draft(actor=handler, application=application)
        elif application.state in (state.SUBMITTED, state.CHANGES_REQUESTED):
            withdraw_application(actor=handler, application=application)


def _wipe(handler: Handler) -> None:
    name = f"{FORMER} {handler.pk}"
    rename(handler, name)
    handler.username, handler.username_key = name, name_key(name)
    handler.email = handler.contact = handler.time_zone = handler.discord_id = ""
    handler.discord_name = handler.unlinked_discord_id = ""
    handler.discord_is_linked = handler.shows_discord_name = False
    handler.is_active = handler.wants_email = handler.came_uninvited = False
    handler.barred_for, handler.hidden_bios, handler.password_reset_at = "", {}, None
    handler.role, handler.last_login = Role.HANDLER, None
    handler.seen_at = handler.away_from = handler.away_until = None
    # This ends every session and reset link too.
    handler.set_unusable_password()
    handler.save()


def require_another_commissioner(leaving: Handler) -> None:
    if leaving.is_commissioner and Handler.objects.commissioners().count() == 1:
        raise Refusal("A league needs a commissioner. Give someone else that role first.")


@action
def give_role(*, actor: Handler, handler: Handler, role: str) -> None:
    require_commissioner(actor)
    if role not in Role.values:
        raise Refusal("Choose a role from the list.", field="role")
    if not handler.is_active:
        raise Refusal("That account has been closed.")
    if role == handler.role:
        return
    if handler.is_barred and role != Role.HANDLER:
        raise Refusal("That account is suspended or banned. Let it back in first.")
    require_another_commissioner(handler)
    handler.role, handler.vouched_for = role, True
    handler.save(update_fields=["role", "vouched_for"])
    link, own = handler.get_absolute_url(), handler == actor
    record_about(actor, f"gave the role of {role} to", handler, own_interest=own)
    if not own:
        notify([handler], f"You are now a {role}", link=link)
    handler_trusted.send(handler)
