from league.lab.asking import search_lists
from tests.routes.route import BUTTON, FORM, LOGGED_IN, OWNER, Route


def owned(world):
    return [world.wrestler.pk]


def searched(world):
    return [search_lists(actor=world.owner, wrestler=world.wrestler, against=world.wrestler).pk]


ROUTES = [
    Route("lab", LOGGED_IN, methods=FORM),
    Route("lab-corner", OWNER, owned, FORM),
    Route("lab-what-if", OWNER, owned, FORM),
    Route("lab-answer", OWNER, searched),
    Route("lab-adopt", OWNER, searched, BUTTON),
]
