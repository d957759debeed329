from tests.routes.route import EVERYONE, Route

ROUTES = [Route("help", EVERYONE), Route("help-page", EVERYONE, lambda world: ["handlers"])]
