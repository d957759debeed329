"""Twenty requests at once for each step of a season, on both databases."""

from itertools import cycle, islice

import pytest

from league.draft.survival import enter_placing
from league.draft.turns import turn_of
from legion.engine.progression import Award
from roster.accounts.models import Role
from roster.applications.models import Application
from roster.applications.review import version_of
from roster.seasons.models import Season
from roster.teams.models import Membership
from roster.wrestlers.models import CARRY_OVER, LedgerEntry, Wrestler
from tests.faults.deployment import all_at_once
from tests.faults.stakes import (
    announce,
    assert_everything_counts_once,
    judge_the_zenith,
    wait_for_rolls,
)
from tests.support.leagues import Fed
from tests.support.people import make_handler
from tests.support.review import submitted

CROWD = 20


class Crowd:
    """Each step checks that it was done once, however many asked."""

    def __init__(self, site):
        self.site, self.fed = site, Fed()
        self.boss = make_handler("commissioner", Role.COMMISSIONER)

    def press(self, *buttons):
        """Those who come second may be shown the form again, with the reason."""
        statuses = all_at_once(list(islice(cycle(buttons), CROWD)))
        assert 302 in statuses
        assert set(statuses) <= {200, 302}

    def staff_press(self, path, **fields):
        staff = (self.boss, self.fed.booker)
        self.press(*(self.site.button(person, path, **fields) for person in staff))

    def approve(self):
        application = submitted("Hopeful", make_handler("hopeful"))
        seen = version_of(application)
        self.staff_press(f"/review/{application.pk}/", decision="approved", seen=seen)
        assert Application.objects.get().wrestler == Wrestler.objects.get(name="Hopeful")

    def run_a_show(self):
        show = announce(self.fed)
        self.staff_press(f"/shows/{show.pk}/roll/")
        wait_for_rolls(show)
        judge_the_zenith(self.fed, show)
        self.staff_press(f"/shows/{show.pk}/publish/")
        award = f"/shows/{show.pk}/award/"
        rivals = Wrestler.objects.all()
        self.press(*(self.site.button(self.boss, award, wrestler=one.pk) for one in rivals))
        assert LedgerEntry.objects.filter(kind=Award.WEEKLY).count() == 1

    def roll_over(self):
        path = f"/seasons/{self.fed.season.pk}/rollover/"
        self.press(self.site.button(self.boss, path))
        assert [season.number for season in Season.objects.all()] == [1, 2]
        assert LedgerEntry.objects.filter(kind=CARRY_OVER).count() == Wrestler.objects.count()

    def draft(self):
        season, wrestlers = Season.current(), list(Wrestler.objects.all())
        enter_placing(actor=self.boss, season=season, wrestlers=wrestlers)
        self.staff_press(f"/seasons/{season.pk}/draft/captains/")
        assert LedgerEntry.objects.filter(kind=Award.CAPTAIN).count() == season.team_count
        self.staff_press(f"/seasons/{season.pk}/draft/start/")

        turn = turn_of(season)
        captain, path = turn.team.memberships.get().wrestler.handler, f"/teams/{turn.team.pk}/pick/"
        free = wrestlers[season.team_count :]
        self.press(*(self.site.button(captain, path, wrestler=w.pk, number=1) for w in free))
        picks = Membership.objects.filter(team__season=season).exclude(pick=None)
        assert [(pick.team, pick.pick) for pick in picks] == [(turn.team, 1)]

    def play_a_season(self):
        self.approve()
        self.run_a_show()
        self.roll_over()
        self.draft()
        assert_everything_counts_once()


def test_twenty_at_once_on_postgres(site):
    site.start("web", "worker", "beat")
    Crowd(site).play_a_season()


@pytest.mark.slow
def test_twenty_at_once_on_sqlite(sqlite_site):
    Crowd(sqlite_site).play_a_season()
