import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from legion.core.models import LogEntry
from legion.core.refusals import Refusal
from matches.results.corrections import enter_ruling, enter_written_result, void_match
from matches.results.models import Outcome, Score
from matches.shows.actions import publish_show
from roster.accounts.models import Role
from roster.seasons.models import Season
from tests.support.leagues import roll_now, work_the_queue


def table():
    return {s.entrant.name: (s.verdict, s.points) for s in Score.objects.counted()}


def test_voiding_a_published_match_takes_its_points_at_once(fed):
    match = fed.show(1, "A1 v B1").matches.get()
    void_match(actor=fed.booker, match=match, reason="Wrong list", roll_again=False)
    assert table() == {}


def test_only_the_fresh_roll_counts_and_the_old_one_stays_on_view(fed):
    show = fed.show(1, "A1 v B1", until="rolled")
    void_match(actor=fed.booker, match=show.matches.get(), reason="Wrong list", roll_again=True)
    work_the_queue(show)
    assert not Outcome.objects.visible_to(AnonymousUser()).exists()
    publish_show(actor=fed.booker, show=show)
    old, new = Outcome.objects.visible_to(AnonymousUser())
    assert (old.void_reason, new.voided_at) == ("Wrong list", None)
    assert old.seal.secret != new.seal.secret
    assert old.bout["seed"] != new.bout["seed"]
    assert {score.outcome for score in Score.objects.counted()} == {new}


def test_a_booker_who_voids_their_own_match_is_marked(fed):
    player = fed["A1"].handler
    player.role = Role.BOOKER
    player.save()
    match = fed.show(1, "A1 v B1").matches.get()
    void_match(actor=player, match=match, reason="I lost", roll_again=True)
    assert match.outcomes.get().void_own_interest
    assert LogEntry.objects.visible_to(AnonymousUser()).first().own_interest


def test_a_void_pressed_twice_spares_the_fresh_roll(fed):
    show = fed.show(1, "A1 v B1")
    void = {"actor": fed.booker, "match": show.matches.get(), "reason": "x", "roll_again": True}
    void_match(**void, seen=1)
    work_the_queue(show)
    with pytest.raises(Refusal, match="has just changed"):
        void_match(**void, seen=1)


@pytest.mark.parametrize(
    ("by", "against", "a1", "b1"),
    [
        ("forfeit", 0, ("lost", 0), ("won", 2)),
        ("disqualification", 1, ("won", 2), ("lost", 0)),
        ("draw", None, ("drawn", 1), ("drawn", 1)),
        ("no-contest", None, ("no-contest", 0), ("no-contest", 0)),
    ],
)
def test_a_ruling_replaces_whatever_stood(fed, by, against, a1, b1):
    match = fed.show(1, "A1 v B1").matches.get()
    enter_ruling(actor=fed.booker, match=match, by="forfeit", against=1, reason="A mistake")
    enter_ruling(actor=fed.booker, match=match, by=by, against=against, reason="On review")
    assert table() == {"A1": a1, "B1": b1}


def test_a_forfeit_before_a_three_way_leaves_the_other_two_to_wrestle(fed):
    show = fed.show(1, "A1 v B1 v B2", until="locked")
    enter_ruling(actor=fed.booker, match=show.matches.get(), by="forfeit", against=0, reason="Away")
    roll_now(actor=fed.booker, show=show)
    publish_show(actor=fed.booker, show=show)
    outcome = Outcome.objects.get()
    winner = outcome.result["falls"][0]["winner"]
    assert [side[0]["name"] for side in outcome.bout["sides"]] == ["B1", "B2"]
    assert (table()["A1"], table()[winner]) == (("lost", 0), ("won", 3))


def test_a_forfeit_after_a_four_way_rolls_it_again_only_if_that_side_won(fed):
    show = fed.show(1, "A1 v A2 v B1 v B2")
    match = show.matches.get()
    (winner,) = match.outcomes.get().winning_sides
    for side, rolls in (((winner + 1) % 4, 1), (winner, 2)):
        enter_ruling(actor=fed.booker, match=match, by="forfeit", against=side, reason="Left")
        work_the_queue(show)
        assert match.outcomes.count() == rolls
    assert match.outcomes.live().get().winning_sides[0] in ((winner + 2) % 4, (winner + 3) % 4)


def test_correcting_the_zenith_moves_its_hp_and_leaves_later_sheets_alone(fed):
    show = fed.show(1, fed.booking("A1 v A2 v B1 v B2", "zenith"), until="locked")
    match = show.matches.get()
    enter_written_result(actor=fed.booker, match=match, winning_sides=[0, 2])
    assert fed["A1"].hp == 60
    publish_show(actor=fed.booker, show=show)
    later = fed.show(2, "A1 v B2").matches.get()
    with pytest.raises(Refusal, match="note is needed"):
        enter_written_result(actor=fed.booker, match=match, winning_sides=[1, 2])
    enter_written_result(actor=fed.booker, match=match, winning_sides=[1, 2], note="Wrong box")
    assert [fed[name].hp for name in ("A1", "A2", "B1", "B2")] == [60, 65, 65, 60]
    assert later.outcomes.get().bout["sides"][0][0]["hp"] == 65


def test_a_season_that_has_rolled_over_is_closed(fed):
    match = fed.show(1, "A1 v B1").matches.get()
    Season.objects.update(finished_at=timezone.now())
    with pytest.raises(Refusal, match="rolled over"):
        void_match(actor=fed.booker, match=match, reason="Late", roll_again=False)
