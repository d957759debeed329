from legion.engine.progression import Award
from roster.seasons.models import Season
from roster.wrestlers.ledger import enter_award
from tests.routes.route import BUTTON, COMMISSIONER, EVERYONE, FORM, OWNER, STAFF, Route
from tests.support.people import make_unfinished


def owned(world):
    return [world.wrestler.pk]


def given(award):
    def arguments(world):
        return [enter_award(world.wrestler, Season.current(), award, hp=award.hp, source="a").pk]

    return arguments


ROUTES = [
    Route("roster", EVERYONE),
    Route("wrestler", EVERYONE, owned),
    Route("wrestler-strategy", STAFF, owned, BUTTON),
    Route("wrestler-points", OWNER, owned, FORM),
    Route("wrestler-share", OWNER, owned, FORM),
    Route(
        "wrestler-finish", OWNER, lambda world: [make_unfinished("Rookie", world.owner).pk], FORM
    ),
    Route("wrestler-status", OWNER | STAFF, owned, FORM),
    Route("wrestler-handover", STAFF, owned, FORM),
    Route("award-give", STAFF, owned, FORM),
    Route("award-revoke", STAFF, given(Award.WEEKLY), FORM),
    Route("award-revoke", COMMISSIONER, given(Award.MVP), FORM),
    Route("api-wrestlers", EVERYONE),
    Route("api-wrestler", EVERYONE, owned),
]
