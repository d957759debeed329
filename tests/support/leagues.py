"""A season with teams, and shows at each stage, for tests."""

import pytest

from league.seasons.weeks import lay_out_weeks
from matches.results.tasks import roll_match
from matches.shows import actions as shows
from matches.shows.card import Booking, set_card
from roster.accounts.models import Handler, Role
from roster.seasons.models import Season
from roster.teams.actions import form_team, join_team
from tests.support.copies import built_or_copied
from tests.support.people import make_handler, make_wrestler


def _sign(name):
    return make_wrestler(name, make_handler(name.lower()))


def _found(team_count, size, weeks, free_agents):
    season, teams, wrestlers = Season.current(), {}, {}
    season.team_count, season.team_size = team_count, size
    season.weeks = weeks or season.weeks
    season.save()
    lay_out_weeks(season)
    for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:team_count]:
        teams[letter] = form_team(season, f"Team {letter}")
        for number in range(1, size + 1):
            wrestler = wrestlers[f"{letter}{number}"] = _sign(f"{letter}{number}")
            join_team(wrestler, teams[letter], captain=number == 1)
    return season, teams, wrestlers | {name: _sign(name) for name in free_agents}


class Fed:
    """Teams A, B and so on. `fed["A1"]` is A's captain, whose handler is `a1`."""

    def __init__(self, teams=2, size=2, weeks=None, free_agents=()):
        self.booker = Handler.objects.filter(role=Role.BOOKER).first() or make_handler(
            "booker", Role.BOOKER
        )
        self.season, self.teams, self._wrestlers = built_or_copied(
            _found, teams, size, weeks, free_agents
        )

    def __getitem__(self, name):
        self._wrestlers[name].refresh_from_db()
        return self._wrestlers[name]

    def sign(self, name):
        """A free agent, with a handler of their own."""
        self._wrestlers[name] = _sign(name)
        return self._wrestlers[name]

    def turn_on(self, *rules, **settings):
        """House rules by their values in `HouseRule`, and any other columns of the season."""
        for name, value in ({f"has_{rule}": True for rule in rules} | settings).items():
            assert hasattr(self.season, name), name
            setattr(self.season, name, value)
        self.season.save()

    def week(self, number):
        return self.season.shows.get(week=number)

    def booking(self, line_up, kind=None, **options):
        """`line_up` reads "A1 A2 v B1 B2"."""
        sides = [[self[name] for name in side.split()] for side in line_up.split(" v ")]
        by_count = {2: "singles", 3: "three-way", 4: "four-way"}.get(len(sides), "battle-royal")
        return Booking(kind or ("tag" if max(map(len, sides)) > 1 else by_count), sides, **options)

    def show(self, week, *card, until="published"):
        """Book a week from line-ups or bookings, and take it as far as `until`."""
        show = self.week(week)
        bookings = [self.booking(one) if isinstance(one, str) else one for one in card]
        set_card(actor=self.booker, show=show, bookings=bookings)
        stages = ["draft", "announced", "locked", "rolled", "published"]
        steps = [shows.announce_show, shows.lock_show, roll_now, shows.publish_show]
        for step in steps[: stages.index(until)]:
            step(actor=self.booker, show=show)
        return show


def work_the_queue(show):
    """Inside a test's transaction nothing commits, so no task is sent."""
    for match in show.matches.all():
        roll_match(match.pk)


def roll_now(*, actor, show):
    shows.roll_show(actor=actor, show=show)
    work_the_queue(show)


@pytest.fixture
def fed(db):
    return Fed()
