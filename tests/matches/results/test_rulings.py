"""Rulings against one of several winners, and against every side."""

import pytest
from django.urls import reverse

from league.entries.actions import close_entries, name_winners, save_entry
from league.knockouts.tournaments import tournament_of
from league.pick_em.models import Prediction
from league.pick_em.table import pick_em_table
from league.standings.table import team_table
from legion.core.models import Notice
from matches.results.corrections import enter_ruling, enter_written_result, void_match
from matches.results.models import Score
from matches.shows.actions import publish_show
from matches.titles.histories import history_of
from matches.titles.models import Belt, Stake
from roster.wrestlers.models import LedgerEntry
from tests.league.knockouts import playing as cups
from tests.league.playing import book_zenith, play
from tests.support.api import Api, ok
from tests.support.leagues import work_the_queue
from tests.wording import Says

DOUBLES = ["double-forfeit", "double-disqualification"]


def table():
    return {s.entrant.name: (s.verdict, s.points) for s in Score.objects.counted()}


def rule(fed, match, by, against=None):
    enter_ruling(actor=fed.booker, match=match, by=by, against=against, reason="On review")


@pytest.fixture
def zenith(fed):
    """A1 and B1 have won it, A2 has lost, and B2 didn't enter."""
    match = book_zenith(fed, 6)
    for name in ("A1", "A2", "B1"):
        save_entry(actor=fed[name].handler, match=match, wrestler=fed[name], text="Words")
    close_entries(actor=fed.booker, match=match)
    name_winners(actor=fed.booker, match=match, winners=[fed["A1"], fed["B1"]])
    publish_show(actor=fed.booker, show=match.show)
    return match


@pytest.mark.parametrize("by", ["forfeit", "disqualification"])
def test_ruling_out_one_zenith_winner_leaves_the_other_as_they_were(fed, zenith, by):
    rule(fed, zenith, by, against=0)
    assert table() == {"A1": ("lost", 0), "A2": ("lost", 0), "B1": ("won", 3)}
    assert (fed["A1"].hp, fed["B1"].hp) == (60, 65)


@pytest.mark.parametrize("way", ["ruling", "other winners"])
def test_a_winner_who_stays_one_never_has_the_prize_taken_back(fed, zenith, way):
    ledger = LedgerEntry.objects.filter(wrestler=fed["B1"])
    before = list(ledger.values())
    Notice.objects.all().delete()
    if way == "ruling":
        rule(fed, zenith, "disqualification", against=0)
    else:
        name_winners(actor=fed.booker, match=zenith, winners=[fed["B1"]], note="Wrong box")
    assert list(ledger.values()) == before
    assert [one.subject for one in fed["B1"].handler.notices.all()] == [
        Says("decision", "The Zenith")
    ]


def test_with_every_zenith_winner_ruled_out_it_waits_for_new_ones(fed, zenith):
    for side in (0, 2):
        rule(fed, zenith, "disqualification", against=side)
    assert (table(), fed["A1"].hp, fed["B1"].hp) == ({}, 60, 60)


@pytest.mark.parametrize("by", DOUBLES)
@pytest.mark.parametrize("line_up", ["A1 v B1", "A1 A2 v B1 B2", "A1 v B1 v B2"])
def test_a_double_ruling_is_a_loss_for_everyone(fed, by, line_up):
    match = fed.show(1, line_up).matches.get()
    rule(fed, match, "forfeit", against=0)
    rule(fed, match, by)
    work_the_queue(match.show)
    assert set(table().values()) == {("lost", 0)}
    assert {(row.points, row.wins, row.draws) for row in team_table(fed.season)} == {(0, 0, 0)}


@pytest.mark.parametrize("by", DOUBLES)
def test_a_double_ruling_can_be_corrected_or_voided(fed, by):
    show = fed.show(1, "A1 v B1")
    match = show.matches.get()
    rule(fed, match, by)
    rule(fed, match, "forfeit", against=1)
    assert table() == {"A1": ("won", 2), "B1": ("lost", 0)}
    rule(fed, match, by)
    void_match(actor=fed.booker, match=match, reason="They were there", roll_again=True)
    work_the_queue(show)
    assert sorted(table().values()) == [("lost", 0), ("won", 2)]


@pytest.mark.parametrize("by", DOUBLES)
def test_a_double_ruling_by_the_api_leaves_a_cup_tie_to_be_replayed(fed, by):
    cup = cups.start(fed, "A1 B1")
    match = cups.play(fed, 1, "A1").matches.get()
    sent = {"by": by, "reason": "Both at fault", "seen": 1}
    assert ok(Api(fed.booker).post(f"matches/{match.pk}/ruling/", sent))["result"]["by"] == by
    assert tournament_of(cup).winner is None
    assert cups.ties_on(cups.play(fed, 2, "B1")) == [("Iron Cup: Final, replay", "A1 vs. B1")]


def test_a_double_forfeit_on_the_page_scores_no_pick(fed, client, handler):
    fed.turn_on("pick_em")
    match = fed.show(1, "A1 v B1").matches.get()
    Prediction.objects.create(player=handler, match=match, entrant=match.entrants.first())
    client.force_login(fed.booker)
    url = reverse("match-ruling", args=[match.pk])
    assert "As it stands:" in client.get(url).text
    sent = {"by": "double-forfeit", "reason": "Neither came", "seen": 1}
    assert "<strong>Double forfeit</strong>" in client.post(url, sent, follow=True).text
    assert [row.points for row in pick_em_table(fed.season).rows] == [0]
    result = client.get(reverse("api-match", args=[match.pk])).json()["result"]
    assert (result["by"], result["winners"], result["points"]) == ("double-forfeit", [], {})


@pytest.mark.parametrize(("by", "defences"), list(zip(DOUBLES, [0, 1], strict=True)))
def test_a_belt_is_first_won_and_then_stays_through_a_double_ruling(fed, client, by, defences):
    belt = Belt.objects.create(name="World Title", name_key="world title", size=1)
    first, second, third = (play(fed, week, "A1 v B1").matches.get() for week in (1, 2, 3))
    for match in (first, second, third):
        Stake.objects.create(belt=belt, match=match)
    rule(fed, second, by)
    enter_written_result(actor=fed.booker, match=third, winning_sides=[1], note="Misread")
    history = history_of(belt)
    assert [history.title_match(match).news for match in (first, second, third)] == [
        Says("World Title", news) for news in ("no longer vacant", "retained", "changes hands")
    ]
    assert len(history.lineage.reigns[0].defences) == defences
