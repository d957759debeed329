"""Whatever staff do, in whatever order, the table and HP agree with a naive recount."""

from collections import Counter
from contextlib import suppress
from itertools import count

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from league.awards.weekly import give_weekly_award
from league.booking.actions import book_week
from league.standings.statistics import wrestler_table
from league.standings.table import team_table
from legion.core.refusals import Refusal
from matches.results import corrections
from matches.shows import actions as shows
from matches.shows.models import Match
from roster.wrestlers.models import Wrestler
from tests.support.leagues import Fed, roll_now, work_the_queue

pytestmark = pytest.mark.slow

WEEKS = ["challenge", "zenith", "roulette", "synergy"]
WIN_POINTS = {"singles": 2, "tag": 2, "tornado": 2, "three-way": 3, "four-way": 4, "zenith": 3}
choice = st.integers(0, 59)


class Season(RuleBasedStateMachine):
    def __init__(self, fed, seen):
        super().__init__()
        self.fed, self.seen, self.staff = fed, seen, {"actor": fed.booker}
        self.weekly_winners = {}
        self.start = transaction.savepoint()

    def teardown(self):
        transaction.savepoint_rollback(self.start)

    def shows_in(self, *states):
        return list(self.fed.season.shows.filter(state__in=states))

    def locked_matches(self):
        return list(Match.objects.filter(show__state__in=["locked", "published"]).order_by("pk"))

    @initialize(week=choice)
    def open_the_season(self, week):
        self.book(week)
        self.roll(0)

    @precondition(lambda self: self.shows_in("draft"))
    @rule(week=choice)
    def book(self, week):
        show = pick(self.shows_in("draft"), week)
        book_week(show=show, seed=str(week), **self.staff)
        shows.announce_show(show=show, **self.staff)

    @rule(week=choice)
    def roll(self, week):
        show = pick(self.shows_in("announced", "locked", "published"), week)
        roll_now(show=show, **self.staff)
        for match in shows.undecided_matches(show):
            self.name_winners(match, week)

    @rule(week=choice)
    def publish(self, week):
        with suppress(Refusal):
            show = pick(self.shows_in("locked") or self.shows_in("published"), week)
            shows.publish_show(show=show, **self.staff)

    @rule(which=choice, roll_again=st.booleans())
    def void(self, which, roll_again):
        match = pick(self.locked_matches(), which)
        with suppress(Refusal):
            corrections.void_match(match=match, reason="x", roll_again=roll_again, **self.staff)
        work_the_queue(match.show)

    @rule(which=choice, by=st.sampled_from(corrections.RULINGS), side=choice)
    def give_a_ruling(self, which, by, side):
        match = pick(self.locked_matches(), which)
        against = side % len(match.sides())
        with suppress(Refusal):
            corrections.enter_ruling(match=match, by=by, against=against, reason="x", **self.staff)
        work_the_queue(match.show)

    @rule(sides=choice)
    def correct_the_zenith(self, sides):
        for match in self.locked_matches():
            if match.is_written:
                self.name_winners(match, sides)

    def name_winners(self, match, sides):
        winners = {sides % 6, sides % 5}
        with suppress(Refusal):
            corrections.enter_written_result(
                match=match, winning_sides=winners, note="x", **self.staff
            )

    @precondition(lambda self: self.shows_in("published"))
    @rule(week=choice, who=choice)
    def award(self, week, who):
        show, wrestler = pick(self.shows_in("published"), week), pick(Wrestler.objects.all(), who)
        with suppress(Refusal):
            give_weekly_award(show=show, wrestler=wrestler, reason="x", **self.staff)
            self.weekly_winners[show.pk] = wrestler.name

    @invariant()
    def the_table_and_hp_agree_with_a_recount(self):
        points, wins, hp = Counter(), Counter(), Counter()
        for match in Match.objects.filter(show__state="published", is_exhibition=False):
            outcome = match.outcomes.filter(voided_at=None).first()
            self.seen.update([outcome.by if outcome else "void"])
            for entrant in match.entrants.all() if outcome else ():
                if entrant.side in outcome.winning_sides:
                    points[entrant.name] += WIN_POINTS[match.type]
                    wins[entrant.name] += 1
                    hp[entrant.name] += 5 if match.type == "zenith" else 0
                elif outcome.by == "draw" and not entrant.removed_by:
                    points[entrant.name] += 1
        for name in self.weekly_winners.values():
            hp[name] += 3
            self.seen.update(["weekly award"])

        for row in team_table(self.fed.season):
            assert row.points == sum(
                n for name, n in points.items() if name[0] == row.team.name[-1]
            )
        rows = wrestler_table(self.fed.season)
        assert +Counter({row.wrestler.name: row.points for row in rows}) == points
        assert +Counter({row.wrestler.name: row.wins for row in rows}) == wins
        assert all(w.hp == 60 + hp[w.name] for w in Wrestler.objects.all())


def pick(items, number):
    return items[number % len(items)]


@pytest.mark.django_db
def test_any_mix_of_booking_rolling_voiding_publishing_and_awards(monkeypatch):
    # The dice are seeded too, so that a failure can be replayed.
    numbers = count()
    monkeypatch.setattr("matches.shows.sealing.fresh_secret", lambda: f"{next(numbers):064x}")
    fed, seen = Fed(teams=3, size=2, weeks=WEEKS), Counter()

    def season():
        nonlocal numbers
        numbers = count()
        return Season(fed, seen)

    run_state_machine_as_test(season, settings=settings(max_examples=12, stateful_step_count=25))
    assert {"pinfall", "decision", "void", "weekly award"} <= seen.keys()
