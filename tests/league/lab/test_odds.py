import html
import re

import pytest

from league.lab.feature import catch_up
from league.lab.models import MatchOdds, Run
from league.lab.templatetags.odds import as_chance
from matches.results.corrections import enter_ruling
from matches.shows.actions import lock_show, publish_show
from matches.shows.line_ups import substitute
from roster.signals import sheet_changed
from roster.wrestlers.models import Wrestler
from tests.league.lab.sweeping import fed_with_odds, few_matches, settle
from tests.support.leagues import Fed, roll_now
from tests.support.queries import queries_of

__all__ = ["few_matches"]
pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("few_matches")]
WAITING = "The odds are being worked out"


def page(client, thing):
    return client.get(thing.get_absolute_url()).text


def figures(client, thing):
    found = re.findall(r"<strong>([^<]*%)</strong>", page(client, thing))
    return [html.unescape(one) for one in found]


def change(wrestler, **fields):
    Wrestler.objects.filter(pk=wrestler.pk).update(**fields)
    sheet_changed.send()


def test_the_card_and_the_match_page_show_the_odds_once_the_sweep_has_them(client):
    fed = fed_with_odds()
    change(fed["A1"], hp=120)
    show = fed.show(1, "A1 v B1", fed.booking("A2 v B2", is_written=True), until="announced")
    dice, written = show.matches.all()
    assert page(client, show).count(WAITING) == 1
    assert not Run.objects.exists()
    settle()
    won, lost = dice.odds.wins
    assert won > 2 * lost
    assert figures(client, show) == figures(client, dice) == [f"{won}%", f"{lost}%"]
    assert "last published list" in page(client, dice)
    assert "match-odds" not in page(client, written)


def test_there_are_none_where_the_season_has_them_off(client):
    show = Fed().show(1, "A1 v B1", until="announced")
    settle()
    assert "match-odds" not in page(client, show)
    assert "Chance of the Cup" not in client.get("/standings/").text
    assert not Run.objects.exists()


def test_a_draft_card_has_none_even_for_staff(client):
    fed = fed_with_odds()
    show = fed.show(1, "A1 v B1", until="draft")
    settle()
    client.force_login(fed.booker)
    assert "match-odds" not in page(client, show)
    assert not MatchOdds.objects.exists()


def test_a_secret_list_or_a_new_name_changes_nothing_and_the_sweep_then_only_reads():
    fed = fed_with_odds()
    fed.show(1, "A1 v B1", until="announced")
    settle()
    change(fed["A1"], strategy=fed["A1"].strategy[::-1], name="Renamed")
    before = list(MatchOdds.objects.values()), list(Run.objects.values())
    catch_up()
    assert (list(MatchOdds.objects.values()), list(Run.objects.values())) == before
    assert [sql.split()[0] for sql in queries_of(catch_up)] == ["SELECT"]


@pytest.mark.parametrize("until", ["announced", "locked"])
def test_they_follow_a_change_of_line_up(client, until):
    fed = fed_with_odds()
    change(fed["B2"], hp=120)
    match = fed.show(1, "A1 v B1", until=until).matches.get()
    settle()
    before = match.odds.wins
    substitute(actor=fed.booker, match=match, outgoing=fed["B1"], incoming=fed["B2"], reason="Ill")
    assert WAITING in page(client, match)
    settle()
    assert MatchOdds.objects.get().wins[1] > before[1] + 15
    assert len(figures(client, match)) == 2


def test_they_follow_public_sheets_until_the_lock_and_then_stand_still(client):
    fed = fed_with_odds()
    show = fed.show(1, "A1 v B1 v A2", until="announced")
    settle()
    first = figures(client, show)
    change(fed["A1"], hp=120)
    settle()
    second = figures(client, show)
    assert len(second) == 3
    assert second != first

    lock_show(actor=fed.booker, show=show)
    change(fed["B1"], hp=120)
    enter_ruling(actor=fed.booker, match=show.matches.get(), by="forfeit", reason="Late", against=0)
    roll_now(actor=fed.booker, show=show)
    Run.objects.all().delete()
    settle()
    assert figures(client, show) == second
    publish_show(actor=fed.booker, show=show)
    assert "match-odds" not in page(client, show)


def test_a_match_with_a_wrestler_who_has_left_promises_none(client):
    fed = fed_with_odds()
    show = fed.show(1, "A1 v B1", until="announced")
    change(fed["A1"], status=Wrestler.Status.RETIRED)
    settle()
    assert "match-odds" not in page(client, show)
    assert "being worked out" not in client.get("/standings/").text


def test_a_longer_card_costs_no_more_queries(client):
    fed = fed_with_odds(size=3)
    short = fed.show(1, "A1 v B1", until="announced")
    long = fed.show(2, "A1 v B1", "A2 v B2", "A3 v B3", until="announced")
    settle()
    assert len(figures(client, long)) == 6
    counts = [len(queries_of(lambda show=show: page(client, show))) for show in (short, long)]
    assert counts[0] == counts[1]


def test_only_a_certainty_is_shown_as_all_or_nothing():
    assert [as_chance(p) for p in (0, 0.005, 0.006, 0.5, 0.994, 0.996, 1)] == [
        *("<1%", "<1%", "1%", "50%", "99%", ">99%", ">99%")
    ]
    assert (as_chance(0, True), as_chance(1, True)) == ("0%", "100%")
