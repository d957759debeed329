from django.utils import timezone

from league.standings.rivalries import meetings, rivalries
from league.standings.statistics import wrestler_table
from league.standings.table import team_table
from legion.engine.tally import tallies
from matches.results.corrections import enter_ruling, enter_written_result, void_match
from matches.results.models import Outcome
from roster.seasons.models import Season
from roster.teams.actions import join_team
from tests.league.standings.conftest import written
from tests.support.leagues import Fed


def points(fed, week=None):
    return {row.team.name[-1]: row.points for row in team_table(fed.season, week)}


def row_of(name, season):
    return next(row for row in wrestler_table(season) if row.wrestler.name == name)


def test_the_table_stands_as_it_did_after_any_week(fed):
    written(fed, 1, "A1 v B1", "C1 v A2")
    written(fed, 2, "B1 B2 v A1 A2")
    assert points(fed, 0) == {"A": 0, "B": 0, "C": 0}
    assert list(points(fed, 1).items()) == [("C", 2), ("A", 2), ("B", 0)]
    assert list(points(fed).items()) == [("B", 4), ("C", 2), ("A", 2)]
    last = team_table(fed.season)[-1]
    assert (last.wins, last.losses, last.form) == (1, 3, ["won", "lost", "lost"])


def test_the_seasons_own_tie_breaks_apply(fed):
    written(fed, 1, "A1 v B1", "C1 v A2")
    fed.season.tie_breaks = ["wins"]
    assert [(r.rank, r.shared) for r in team_table(fed.season)] == [
        (1, True),
        (1, True),
        (3, False),
    ]


def test_points_stay_with_the_team_that_earned_them(fed):
    loan = {fed.sign("Free"): fed.teams["C"]}
    written(fed, 1, "A2 v B1", fed.booking("Free v B2", is_written=True, loans=loan))
    for name in ("A2", "B2"):
        fed[name].memberships.update(left_at=timezone.now())
    join_team(fed["A2"], fed.teams["B"])
    written(fed, 2, "A2 v C1")
    assert points(fed) == {"A": 2, "B": 2, "C": 2}
    assert (row_of("A2", fed.season).points, row_of("A2", fed.season).team.name) == (4, "Team B")
    assert (row_of("Free", fed.season).points, row_of("Free", fed.season).team) == (2, None)


def test_voided_and_unpublished_results_count_nowhere(fed):
    (match,) = written(fed, 1, "A1 v B1")
    assert points(fed)["A"] == 2
    void_match(actor=fed.booker, match=match, reason="Wrong pair", roll_again=False)
    fed.show(2, "A1 v C1", until="rolled")
    assert set(points(fed).values()) == {0}
    assert [row.matches for row in wrestler_table(None)] == [0] * 6
    assert rivalries(fed["A1"]) == []


def test_a_streak_follows_the_card_and_passes_over_no_contests(fed):
    (first,) = written(fed, 1, "A1 v B1")
    written(fed, 2, "A1 v B1")
    (third,) = written(fed, 3, "B1 v A1")
    written(fed, 4, "A1 v B1")
    enter_written_result(actor=fed.booker, match=first, winning_sides=[1], note="Misread")
    enter_ruling(actor=fed.booker, match=third, by="no-contest", reason="The ring broke")
    row = row_of("A1", fed.season)
    assert (row.matches, row.wins, row.losses, row.draws, str(row.streak)) == (4, 2, 1, 0, "W2")
    assert round(row.percentage) == 67
    assert row_of("C1", fed.season).percentage is None


def test_figures_add_up_the_transcripts(fed):
    fed.show(1, "A1 v B1")
    fed.show(2, "A1 A2 v C1 C2")
    own = [tallies(o.transcript.bout, o.transcript.result)["A1"] for o in Outcome.objects.all()]
    row = row_of("A1", fed.season)
    for name in ("pinfalls", "submissions", "ring_time", "finishers_hit", "finishers_tried"):
        assert getattr(row, name) == sum(getattr(tally, name) for tally in own)
    assert row.ring_time > 0
    assert row.hp_margin == sum(tally.dealt - tally.taken for tally in own)
    assert team_table(fed.season)[0].hp_margin == sum(
        r.hp_margin for r in wrestler_table(fed.season) if r.team == team_table(fed.season)[0].team
    )


def test_a_career_runs_across_seasons(fed):
    written(fed, 3, "A1 v B1")
    Season.objects.create(number=2, name="Season 2")
    later = Fed(teams=0)
    later._wrestlers = fed._wrestlers
    written(later, 1, "B1 v A1")
    assert [row.wrestler.name for row in wrestler_table(later.season)] == ["B1", "A1"]
    assert str(row_of("A1", fed.season).streak) == "W1"
    assert (row_of("A1", None).matches, str(row_of("A1", None).streak)) == (2, "L1")


def test_partners_have_not_met_and_a_third_wrestlers_win_counts_for_neither(fed):
    written(fed, 1, "A1 A2 v B1 B2")
    written(fed, 2, "C1 v A1 v B1")
    (drawn,) = written(fed, 3, "B1 v A1")
    enter_ruling(actor=fed.booker, match=drawn, by="draw", reason="Curfew")
    found = {r.opponent.name: (r.meetings, r.wins, r.losses, r.draws) for r in rivalries(fed["A1"])}
    assert found == {"B1": (3, 1, 0, 1), "B2": (1, 1, 0, 0), "C1": (1, 0, 1, 0)}
    assert [meetings(fed["A1"], fed[name]).count() for name in ("B1", "A2")] == [3, 0]
