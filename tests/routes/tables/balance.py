from roster.seasons.models import Season
from tests.routes.route import COMMISSIONER, FORM, Route

ROUTES = [
    Route("balance", COMMISSIONER, lambda world: [Season.current().pk], FORM),
    Route("rule-estimate", COMMISSIONER, lambda world: [Season.current().pk]),
]
