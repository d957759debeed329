from legion.engine.progression import Award
from roster.accounts.tokens import make_token
from roster.seasons.models import Season
from roster.wrestlers.awards import give_award
from tests.routes.route import BUTTON, EVERYONE, FORM, LOGGED_IN, OWNER, STAFF, Route
from tests.routes.tables.applying import application, declined, draft, wrestler
from tests.support.people import sheet_fields


def token(world):
    make_token(handler=world.owner, name="Bot", read_only=True)
    return [world.owner.api_tokens.get().pk]


def award(world):
    given = {"wrestler": world.wrestler, "award": Award.WEEKLY, "reason": "Fine", "form_token": "a"}
    return [give_award(actor=world.booker, **given).pk]


def between_seasons(world):
    Season.objects.filter(pk=Season.current().pk).update(resharing_open=True)
    return wrestler(world)


def sending(**body):
    return lambda world: body


def gift(world):
    return {"wrestler": world.wrestler.pk, "kind": "weekly", "reason": "Fine"}


A_LIST = sending(strategy=sheet_fields("Ann")["strategy"], reason="Asked")
SHARES = sending(strength=6, speed=4, agility=4)

ROUTES = [
    Route("tokens", LOGGED_IN, methods=FORM),
    Route("revoke-token", OWNER, token, BUTTON),
    *(Route(f"api-{name}", EVERYONE) for name in ("docs", "moves", "log", "awards")),
    *(Route(f"api-{name}", LOGGED_IN) for name in ("me", "notices")),
    Route("api-notices-read", LOGGED_IN, methods=BUTTON, data=sending(up_to=1)),
    Route("api-applications", LOGGED_IN, methods=FORM),
    Route("api-application", OWNER | STAFF, application),
    Route("api-application", OWNER, draft, ("GET", "PATCH", "DELETE")),
    *(
        Route(f"api-application-{step}", OWNER, application, BUTTON)
        for step in ("submit", "take-back", "withdraw")
    ),
    Route("api-application-copy", OWNER, declined, BUTTON),
    Route("api-application-look", STAFF, application, BUTTON),
    *(
        Route(f"api-application-{decision}", STAFF, application, BUTTON, sending(note="So"))
        for decision in ("approve", "changes", "decline")
    ),
    Route("api-wrestler-profile", EVERYONE, wrestler),
    Route("api-wrestler-profile", OWNER | STAFF, wrestler, ("PATCH",)),
    Route("api-wrestler-points", OWNER, wrestler, BUTTON, sending(attribute="speed", to=5)),
    Route("api-wrestler-points", OWNER, between_seasons, ("PUT",), SHARES),
    Route(
        "api-wrestler-status",
        OWNER | STAFF,
        wrestler,
        ("PUT",),
        sending(status="retired", reason="Knees"),
    ),
    Route("api-wrestler-strategy", OWNER, wrestler),
    Route("api-wrestler-strategy", OWNER | STAFF, wrestler, ("PUT",), A_LIST),
    Route("api-wrestler-look", STAFF, wrestler, BUTTON),
    Route("api-awards", STAFF, methods=BUTTON, data=gift),
    Route("api-award-revoke", STAFF, award, BUTTON, sending(reason="A slip")),
]
