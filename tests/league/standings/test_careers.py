"""Every match on a show is in a career. Only those for points are in a season's tables."""

from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from league.records.reading import record_book
from league.standings.rivalries import meetings, rivalries
from league.standings.statistics import wrestler_table
from league.standings.views.careers import career_context
from matches.results.corrections import enter_ruling, enter_written_result
from matches.shows import actions as shows
from matches.shows.billing import cards_for
from matches.shows.card import set_card
from matches.shows.models import Show
from matches.shows.schedule import add_special
from tests.league.standings.conftest import written


def extra(fed, title, *line_ups, kind=Show.Kind.SPECIAL):
    """A published extra show, whose matches are won by the side that is named first."""
    show = fed.season.shows.create(kind=kind, title=title)
    bookings = [fed.booking(one, is_written=True) for one in line_ups]
    matches = set_card(actor=fed.booker, show=show, bookings=bookings)
    shows.announce_show(actor=fed.booker, show=show)
    shows.lock_show(actor=fed.booker, show=show)
    for match in matches:
        enter_written_result(actor=fed.booker, match=match, winning_sides=[0])
    shows.publish_show(actor=fed.booker, show=show)
    return matches


def career(fed, name):
    context = career_context(fed[name], fed.season)
    record = context["career"]
    return record.wins, record.losses, str(context["streak"])


def test_wins_on_an_extra_show_are_in_the_career_the_results_and_head_to_head(fed, client):
    written(fed, 1, "B1 v A1")
    written(fed, 2, "B2 v A1")
    first, second = extra(fed, "Gold Rush", "A1 v C1", "A1 v C2")
    assert career(fed, "A1") == (2, 2, "W2")
    assert "Every match (4)" in client.get(fed["A1"].get_absolute_url()).text
    listed = client.get(f"/wrestlers/{fed['A1'].pk}/matches/").context["results"]
    assert [result.match for result in listed[:2]] == [second, first]
    assert client.get(fed.teams["A"].get_absolute_url()).context["results"][0].match == second
    assert meetings(fed["A1"], fed["C1"]).count() == 1
    assert {r.opponent.name: r.wins for r in rivalries(fed["A1"])}["C1"] == 1
    assert next(row.matches for row in wrestler_table(None) if row.wrestler == fed["A1"]) == 4


def test_a_seasons_tables_take_only_matches_for_points(fed, client):
    written(fed, 1, "B1 v A1")
    addresses = [
        f"/api/v1/seasons/{fed.season.pk}/standings/",
        *(f"/standings/{name}.csv" for name in ("teams", "wrestlers", "results")),
    ]
    before = [client.get(address) for address in addresses]
    assert {reply.status_code for reply in before} == {200}
    extra(fed, "Gold Rush", "A1 v B1")
    written(fed, 2, fed.booking("A1 v B1", is_written=True, is_exhibition=True))
    assert [client.get(address).content for address in addresses] == [r.content for r in before]
    assert career(fed, "A1") == (2, 1, "W2")


def test_an_extra_show_takes_its_place_in_a_streak_by_date(fed):
    fed.turn_on("records")
    written(fed, 1, "A1 v B1")
    extra(fed, "Upset Night", "B1 v A1")
    written(fed, 3, "A1 v B1")
    written(fed, 2, "A1 v B1")
    assert career(fed, "A1") == (3, 1, "W2")
    for season in (fed.season, None):
        best = {one.key: one.marks[0].figure for one in record_book(season) if one.marks}
        assert best == {"longest-streak": 2, "most-wins-in-a-season": 3}


def test_a_double_forfeit_is_a_loss_for_both_and_a_win_over_nobody(fed, client):
    written(fed, 1, "A1 v B1")
    (match,) = extra(fed, "No Shows", "A1 v B1")
    enter_ruling(actor=fed.booker, match=match, by="double-forfeit", reason="Both stayed home")
    assert [career(fed, name) for name in ("A1", "B1")] == [(1, 1, "L1"), (0, 2, "L2")]
    assert [(r.meetings, r.wins, r.losses) for r in rivalries(fed["A1"])] == [(2, 1, 0)]
    assert "by double forfeit" in client.get(fed["A1"].get_absolute_url()).text


def test_the_schedule_is_in_date_order(fed, client):
    undated = add_special(actor=fed.booker, season=fed.season, title="Some Day")
    opener = extra(fed, "Opener", "A1 v B1")[0].show
    written(fed, 1, "A1 v B1")
    between = extra(fed, "Between", "A1 v B1")[0].show
    coming = add_special(actor=fed.booker, season=fed.season, title="Coming")
    for days, show in enumerate([fed.week(2), coming, fed.week(3)], start=1):
        Show.objects.filter(pk=show.pk).update(sheet_deadline=timezone.now() + timedelta(days))
    listed = [show for show, *_ in client.get("/shows/").context["rows"] if show.week != 0]
    assert listed[:6] == [opener, fed.week(1), between, fed.week(2), coming, fed.week(3)]
    assert listed[-1] == undated


def test_no_match_on_a_show_is_billed_as_an_exhibition(fed, client):
    matches = [
        *written(fed, 1, fed.booking("A1 v B1", is_written=True, is_exhibition=True)),
        *extra(fed, "Gold Rush", "A1 v B1"),
        *extra(fed, "", "A1 v B1", kind=Show.Kind.PLAYOFF),
    ]
    assert [card.billing for card in cards_for(matches, AnonymousUser())] == [
        "Singles · Written · No points",
        "Singles · Written",
        "Singles · Written",
    ]
    assert all(client.get(f"/api/v1/matches/{one.pk}/").json()["exhibition"] for one in matches)
