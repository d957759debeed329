from matches.stories.withdrawing import take_down
from matches.stories.writers import claim_match
from tests.routes.route import BUTTON, EVERYONE, FORM, LOGGED_IN, OWNER, STAFF, Route
from tests.routes.tables.shows import announced
from tests.support.stories import write


def out(world):
    return [write(world.owner).pk]


def draft(world):
    return [write(world.owner, hand_in=False).pk]


def news(world):
    return [write(world.booker, kind="news").pk]


def page(world):
    return [write(world.booker, kind="page").pk]


def taken_down(world):
    piece = write(world.owner)
    take_down(actor=world.booker, piece=piece, reason="Too far.")
    return [piece.pk]


def revision(world):
    piece = write(world.owner, hand_in=False)
    return [piece.pk, piece.revisions.get().pk]


def claimed(world):
    match = announced(world)
    claim_match(actor=world.owner, match=match)
    return [match.pk]


def typed(world):
    return {"text": "Words.", "version": 1}


ROUTES = [
    Route("my-writing", LOGGED_IN),
    Route("piece-new", LOGGED_IN, methods=FORM),
    Route("formatting", EVERYONE),
    Route("writing-preview", LOGGED_IN, methods=BUTTON),
    Route("writing-convert", LOGGED_IN, methods=FORM),
    Route("newcomers", STAFF),
    Route("newcomer", STAFF, lambda world: [world.handler.pk], FORM),
    Route("piece", EVERYONE, out),
    Route("piece-edit", OWNER | STAFF, out, FORM, typed),
    Route("piece-autosave", OWNER, draft, BUTTON, typed),
    Route("piece-details", OWNER, draft, FORM),
    Route("piece-take-back", OWNER, out, BUTTON),
    Route("piece-take-down", STAFF, out, FORM),
    Route("piece-allow", STAFF, taken_down, BUTTON),
    Route("piece-pin", STAFF, news, BUTTON),
    Route("piece-unpin", STAFF, news, BUTTON),
    Route("league-pages", STAFF),
    Route("page-move", STAFF, lambda world: [*page(world), 1], BUTTON),
    Route("page-require", STAFF, page, BUTTON),
    Route("page-waive", STAFF, page, BUTTON),
    Route("piece-delete", OWNER, draft, FORM),
    Route("piece-revisions", OWNER, draft),
    Route("piece-revision", OWNER, revision),
    Route("piece-restore", OWNER, revision, BUTTON),
    Route("brief", OWNER | STAFF, claimed),
    # Anybody may ask; the action refuses those who aren't in the match, with a message.
    Route("match-claim", LOGGED_IN, claimed, BUTTON),
    Route("match-give-up", LOGGED_IN, claimed, BUTTON),
    Route("match-write", OWNER | STAFF, claimed, BUTTON),
    Route("match-promo", OWNER, claimed, BUTTON),
    Route("match-writers", STAFF, claimed),
    Route("match-bring-in", OWNER, lambda world: [*claimed(world), world.handler.pk], BUTTON),
]
