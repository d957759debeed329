from legion.core.models import Notice
from roster.accounts.bans import bar_account
from roster.accounts.emails import confirmation_path
from roster.accounts.founding import founding_path
from roster.accounts.invitations import invite
from roster.accounts.models import Handler, Role
from roster.accounts.passwords import reset_path
from tests.routes.route import (
    BUTTON,
    COMMISSIONER,
    EVERYONE,
    FORM,
    LOGGED_IN,
    OWNER,
    STAFF,
    Route,
)
from tests.support.discord_login import SET_UP, ZOE
from tests.support.people import make_handler


def notice(world):
    return [Notice.objects.create(recipient=world.owner, subject="News").pk]


def owner(world):
    return [world.owner.pk]


def reset_link(world):
    person = make_handler("forgetful")
    return [person.pk, reset_path(person).split("/")[-2]]


def confirmation_link(world):
    world.owner.email = "owner@example.org"
    world.owner.save()
    return [confirmation_path(world.owner).split("/")[-2]]


def banned(world):
    person = make_handler("troll")
    bar_account(actor=world.booker, handler=person, reason="Spam")
    return [person.pk]


def linked(world):
    Handler.objects.filter(pk=world.owner.pk).update(discord_is_linked=True, discord_id=ZOE["id"])
    return []


def unfounded(world):
    Handler.objects.update(role=Role.HANDLER)
    return [founding_path().split("/")[-2]]


ROUTES = [
    *(Route(name, EVERYONE, methods=FORM) for name in ("login", "signup", "forgot-password")),
    Route("logout", EVERYONE, methods=BUTTON),
    Route("invited", EVERYONE, lambda world: [invite(actor=world.booker).token], FORM),
    Route("found-league", EVERYONE, unfounded, FORM),
    Route("reset-password", EVERYONE, reset_link, FORM),
    Route("discord-login", EVERYONE, methods=BUTTON, settings=SET_UP),
    Route("discord-return", EVERYONE, settings=SET_UP),
    Route("discord-signup", EVERYONE, methods=FORM, settings=SET_UP),
    Route("discord-confirm", LOGGED_IN, methods=BUTTON, settings=SET_UP),
    Route("discord-link", LOGGED_IN, methods=FORM, settings=SET_UP),
    Route("discord-unlink", OWNER, linked, FORM),
    Route("log", EVERYONE),
    Route("handler", EVERYONE, owner),
    *(
        Route(name, LOGGED_IN, methods=FORM)
        for name in ("account", "change-password", "close-account")
    ),
    Route("download-data", LOGGED_IN),
    Route("send-confirmation", LOGGED_IN, methods=BUTTON),
    Route("confirm-email", OWNER, confirmation_link, FORM),
    Route("vouch-for", STAFF, owner, BUTTON),
    Route("bar-account", STAFF, owner, FORM),
    Route("let-back", STAFF, banned, FORM),
    Route("notices", LOGGED_IN),
    Route("notice-open", OWNER, notice, BUTTON),
    Route("notices-read", OWNER, notice, BUTTON),
    Route("handlers", STAFF),
    Route("invitations", STAFF, methods=FORM),
    Route("revoke-invitation", STAFF, lambda world: [invite(actor=world.booker).pk], BUTTON),
    Route("give-role", COMMISSIONER, owner, BUTTON, lambda world: {"role": "booker"}),
    Route("make-reset-link", COMMISSIONER, owner, BUTTON),
    Route("league-settings", COMMISSIONER, methods=FORM),
]
