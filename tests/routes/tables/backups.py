from tests.routes.route import BUTTON, COMMISSIONER, Route

ROUTES = [
    Route("backups", COMMISSIONER),
    Route("backup-download", COMMISSIONER, methods=BUTTON),
]
