from tests.routes.route import EVERYONE, STAFF, Route
from tests.support.heartbeats import everything_running

ROUTES = [
    Route("health", STAFF),
    Route("healthz-all", EVERYONE, lambda world: everything_running() or []),
]
