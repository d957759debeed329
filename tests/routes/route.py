"""How a table in `tables/` says who may use a route."""

from collections.abc import Callable
from dataclasses import dataclass, field

# The owner handles the wrestler, application or piece in the address; `handler` is anyone else.
ROLES = ("reader", "handler", "owner", "captain", "booker", "commissioner")
EVERYONE = frozenset(ROLES)
LOGGED_IN = EVERYONE - {"reader"}
OWNER = frozenset({"owner"})
CAPTAIN = frozenset({"captain"})
COMMISSIONER = frozenset({"commissioner"})
STAFF = COMMISSIONER | {"booker"}


@dataclass(frozen=True)
class Route:
    name: str
    allowed: frozenset
    arguments: Callable = lambda world: []
    """Given the `World`, makes or finds what the address names."""
    methods: tuple = ("GET",)
    data: Callable = lambda world: {}
    settings: dict = field(default_factory=dict)
    """Those that turn the route on."""


FORM = ("GET", "POST")
BUTTON = ("POST",)
