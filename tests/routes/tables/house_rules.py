from tests.routes.route import COMMISSIONER, FORM, Route
from tests.routes.tables.office import season

ROUTES = [
    Route("season-house-rules", COMMISSIONER, season, FORM),
    Route("season-deck", COMMISSIONER, season, FORM),
    Route("season-card", COMMISSIONER, season, FORM),
    Route("season-deck-restore", COMMISSIONER, season, FORM),
    Route("season-referees", COMMISSIONER, season, FORM),
    Route("season-try-out", COMMISSIONER, season, FORM),
]
