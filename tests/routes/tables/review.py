from tests.routes.route import FORM, STAFF, Route
from tests.support.review import submitted

ROUTES = [
    Route("review-queue", STAFF),
    Route("review", STAFF, lambda world: [submitted("Hopeful", world.owner).pk], FORM),
    Route("wrestler-remove", STAFF, lambda world: [world.wrestler.pk], FORM),
    Route("move-in", STAFF, methods=FORM),
    Route("move-in-template", STAFF),
    Route("move-in-handlers", STAFF, methods=FORM),
]
