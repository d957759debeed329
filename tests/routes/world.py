from functools import cached_property

from roster.accounts.models import Role
from tests.support.people import make_handler, make_wrestler


class World:
    """One person in each role, and what routes share. A table makes whatever else it needs."""

    def __init__(self):
        self.reader = None
        self.handler = make_handler("handler")
        self.owner = make_handler("owner")
        self.captain = make_handler("captain")
        self.booker = make_handler("booker", Role.BOOKER)
        self.commissioner = make_handler("commissioner", Role.COMMISSIONER)

    @cached_property
    def wrestler(self):
        return make_wrestler("Owned", self.owner)
