from matches.stories.pictures import upload_picture
from roster.accounts.actions import trust
from tests.routes.route import EVERYONE, FORM, LOGGED_IN, OWNER, STAFF, Route
from tests.support.pictures import upload


def uploaded(world):
    trust(world.owner)
    return [upload_picture(actor=world.owner, file=upload(), alt="A poster").key]


ROUTES = [
    Route("picture-upload", LOGGED_IN, methods=FORM),
    Route("pictures", STAFF),
    Route("picture-remove", OWNER | STAFF, uploaded, FORM),
    Route("picture", EVERYONE, uploaded),
]
