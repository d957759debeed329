from matches.stories.comments import post_comment
from matches.stories.models import Piece
from roster.accounts.actions import trust
from tests.routes.route import BUTTON, FORM, LOGGED_IN, OWNER, STAFF, Route
from tests.support.leagues import Fed
from tests.support.stories import write


def show(world, until="rolled"):
    return Fed(size=1).show(1, "A1 v B1", until=until)


def unpublished(world):
    return [show(world).pk]


def segment(world):
    on = show(world)
    return [on.pk, Piece.objects.create(kind="promo", show=on, started_by=world.owner).pk]


def comment(world):
    trust(world.owner)
    return [post_comment(actor=world.owner, subject=write(world.booker), text="Bravo").pk]


ROUTES = [
    Route("show-order", STAFF, unpublished),
    Route("show-writers", STAFF, unpublished, FORM),
    Route("show-preview", STAFF, unpublished),
    Route("show-order-move", STAFF, unpublished, BUTTON),
    Route("show-nudge", STAFF, unpublished, BUTTON),
    Route("segment-move", STAFF, segment, FORM),
    Route("show-comment", LOGGED_IN, lambda world: [show(world, "published").pk], FORM),
    Route("piece-comment", LOGGED_IN, lambda world: [write(world.owner).pk], FORM),
    Route("comment-delete", OWNER, comment, FORM),
    Route("comment-hide", STAFF, comment, FORM),
    Route("comment-restore", STAFF, comment, FORM),
]
