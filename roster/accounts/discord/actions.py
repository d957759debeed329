"""Which handler a Discord account opens. Only an id that Discord has vouched for counts."""

from django.urls import reverse

from legion.core.actions import action, private_action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from roster.accounts.actions import sign_up
from roster.accounts.bans import require_not_barred
from roster.accounts.discord.oauth import DiscordUser
from roster.accounts.models import Handler, barred_now

ONLY_WAY_IN = "Discord is your only way in. Set a password before you unlink it."


@private_action
def recognise(*, user: DiscordUser) -> Handler | None:
    """Whom that account logs in, with their Discord name brought up to date."""
    handler = Handler.objects.filter(discord_is_linked=True, discord_id=user.id).first()
    if handler:
        require_not_barred(handler)
        handler.discord_name = user.name
        handler.save(update_fields=["discord_name"])
    elif Handler.objects.filter(barred_now(), unlinked_discord_id=user.id).exists():
        raise Refusal("That Discord account was linked to a handler who is suspended or banned.")
    return handler


@action
def sign_up_with_discord(*, user: DiscordUser, **details: str) -> Handler:
    handler = sign_up(password=None, **details)
    _link(handler, user)
    return handler


@action
def link_discord(*, handler: Handler, user: DiscordUser) -> None:
    """The caller has confirmed their password."""
    if not handler.is_active:
        raise Refusal("This account has been closed.")
    require_not_barred(handler)
    if handler.discord_is_linked:
        raise Refusal("Your account is linked to Discord already. Unlink it first.")
    _link(handler, user)
    subject = f"The Discord account {user.name} can now log in as you"
    notify([handler], subject, link=reverse("account"))


def _link(handler: Handler, user: DiscordUser) -> None:
    if recognise(user=user):
        raise Refusal("That Discord account is linked to another handler, who must unlink it.")
    claimants = Handler.objects.filter(discord_id=user.id).exclude(pk=handler.pk)
    subject = "Another handler has proved that the Discord id on your account is theirs"
    notify(claimants, subject, body="So it has been removed from yours.", link=reverse("account"))
    claimants.update(discord_id="")
    handler.discord_is_linked, handler.discord_id, handler.discord_name = True, user.id, user.name
    handler.save()


@action
def unlink_discord(*, handler: Handler) -> None:
    """The caller has confirmed who they are."""
    require_not_barred(handler)
    if not handler.discord_is_linked:
        return
    if not handler.has_usable_password():
        raise Refusal(ONLY_WAY_IN)
    handler.unlinked_discord_id = handler.discord_id
    handler.discord_id = handler.discord_name = ""
    handler.discord_is_linked = handler.shows_discord_name = False
    handler.save()
    notify([handler], "Discord was unlinked from your account", link=reverse("account"))
