import csv
import html
import io
import re

import pytest
from django.urls import reverse
from django.utils import timezone
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator

from league.lab.expectations import update_expectations
from league.standings.views.wrestlers import COLUMNS
from matches.results.corrections import enter_ruling
from roster.seasons.models import Season
from roster.teams.actions import join_team
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler
from tests.league.standings.conftest import written
from tests.support.lab import finish_all
from tests.support.leagues import roll_now
from tests.support.queries import queries_for
from tests.wording import Says, lines_of

AWKWARD = ['Zoë "O\'Dea" <3 [b]', "=1+1", "@everyone"]


def addresses(fed):
    a1, team = fed["A1"].pk, fed.teams["A"].pk
    return [
        *map(reverse, ("standings", "statistics", "roster", "api-seasons")),
        *map(reverse, ("standings-csv", "statistics-csv", "results-csv")),
        reverse("statistics", query={"season": "all"}),
        reverse("head-to-head", query={"wrestler": a1}),
        reverse("head-to-head", query={"wrestler": a1, "opponent": fed["B1"].pk}),
        *(reverse(name, args=[team]) for name in ("team", "team-points")),
        *(reverse(name, args=[a1]) for name in ("wrestler", "wrestler-matches")),
        reverse("api-standings", args=[fed.season.pk]),
    ]


def sheet(client, name, **query):
    reply = client.get(reverse(name), query)
    assert reply.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))


@pytest.mark.slow
def test_no_page_asks_more_of_the_database_as_the_league_grows(client, fed):
    def count():
        counts = {}
        for address in addresses(fed):
            counts[address] = len(queries_for(client, address))
        return counts

    written(fed, 1, "A1 v B1")
    fed.show(5, "A1 v C1", until="announced")
    count()
    before = count()
    loan = {fed.sign("Free"): fed.teams["A"]}
    written(fed, 2, "A1 A2 v B1 B2", fed.booking("Free v C1", is_written=True, loans=loan))
    written(fed, 3, "A1 v B1 v C2", "A2 v C1")
    fed.show(4, "A1 v B2", "A2 v C2", until="announced")
    assert count() == before


def test_a_roll_and_a_ruling_change_nothing_until_they_are_published(client, fed):
    written(fed, 1, "A1 v B1")
    show = fed.show(2, "A1 v B1", "A2 v C1", until="locked")
    before = [client.get(address).content for address in addresses(fed)]
    roll_now(actor=fed.booker, show=show)
    enter_ruling(
        actor=fed.booker, match=show.matches.first(), by="forfeit", against=0, reason="Ill"
    )
    assert [client.get(address).content for address in addresses(fed)] == before


def test_a_card_is_not_up_next_until_it_is_announced(client, fed):
    fed.show(1, "A1 v B1", until="draft")
    fed.show(2, "A1 v C1", until="announced")
    for owner in (fed["A1"], fed.teams["A"]):
        coming = client.get(owner.get_absolute_url()).context["coming"]
        assert [card.title for card in coming] == ["A1 vs. C1"]


def test_every_total_opens_into_matches_that_add_up_to_it(client, fed):
    written(fed, 1, "A1 v B1", "C1 v A2")
    written(fed, 2, "A1 A2 v B1 B2")
    pages = [
        *(reverse("standings", query={"week": week}) for week in (1, "")),
        *(reverse("statistics", query={"season": one}) for one in ("all", "")),
        fed.teams["A"].get_absolute_url(),
        fed["A1"].get_absolute_url(),
    ]
    for page in pages:
        totals = re.findall(r'href="([^"]*points[^"]*)">(\d+)<', client.get(page).text)
        assert totals, page
        for link, total in totals:
            results = client.get(html.unescape(link)).context["results"]
            assert sum(result.points for result in results) == int(total), link


def test_the_table_says_what_split_a_tie(client, fed):
    assert "are level" not in client.get(reverse("standings")).text
    written(fed, 1, "A1 v B1", "C1 v A2")
    page = client.get(reverse("standings")).text
    assert lines_of(page).count(Says("are level", "head-to-head", "Team C 2", "Team A 0")) == 1
    assert Says("lead", "tie-break", "week 1 of 6") in lines_of(page)


def test_every_column_sorts_both_ways_with_blanks_last(client, fed):
    fed.show(1, "A1 v B1", "C1 v A2")
    fed.show(2, "A1 A2 v B1 B2")
    update_expectations()
    finish_all()
    update_expectations()
    for column in COLUMNS:
        for sign in ("", "-"):
            rows = sheet(client, "statistics-csv", sort=sign + column.key)
            page = client.get(reverse("statistics"), {"sort": sign + column.key}).context["page"]
            assert [row.wrestler.name for row in page] == [row["Wrestler"] for row in rows]
            cells = [row[column.name] for row in rows]
            if column.key in ("percentage", "above_expectation"):
                assert cells.pop() == ""
            if column.key == "streak":
                cells = [cell.replace("W", "").replace("L", "-") or 0 for cell in cells]
            values = cells if column.is_words else [float(cell) for cell in cells]
            assert values == sorted(values, reverse=bool(sign)), column


def test_a_team_page_has_those_who_left_and_those_it_borrowed(client, fed):
    loan = {fed.sign("Free"): fed.teams["A"]}
    written(fed, 1, "A2 v B1", fed.booking("Free v B2", is_written=True, loans=loan))
    fed["A2"].memberships.update(left_at=timezone.now())
    join_team(fed.sign("New"), fed.teams["A"])
    members = client.get(fed.teams["A"].get_absolute_url()).context["members"]
    assert [(m.wrestler.name, m.role, m.record.points) for m in members] == [
        ("A1", "Captain", 0),
        ("New", "", 0),
        ("A2", "Former member", 2),
        ("Free", "On loan", 2),
    ]


def test_a_team_page_offers_changes_only_to_those_who_may_make_them(client, fed, commissioner):
    team = fed.teams["A"]

    def offered(viewer):
        client.force_login(viewer)
        page = client.get(team.get_absolute_url()).text
        return [reverse(name, args=[team.pk]) in page for name in ("team-edit", "team-replace")]

    assert offered(fed["A1"].handler) == [True, False]
    assert offered(fed["A2"].handler) == offered(fed["B1"].handler) == [False, False]
    assert offered(fed.booker) == [False, True]
    assert offered(commissioner) == [True, True]
    Season.objects.update(finished_at=timezone.now())
    assert offered(commissioner) == [False, False]


def test_the_roster_shows_and_filters_by_team(client, fed):
    fed.sign("Free")

    def found(team):
        page = client.get(reverse("roster"), {"team": team}).context["page"]
        return [(wrestler.name, wrestler.team_name) for wrestler in page]

    assert found(fed.teams["B"].pk) == [("B1", "Team B"), ("B2", "Team B")]
    assert found("free") == [("Free", None)]


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_stays_text(client, fed, name):
    Wrestler.objects.filter(name="A1").update(name=name)
    Team.objects.filter(name="Team A").update(name=name)
    written(fed, 1, "A1 v B1", "C1 v A2")
    for address in addresses(fed):
        reply = client.get(address)
        if reply["Content-Type"].startswith("text/html"):
            assert html.escape(name) in reply.text, address
            assert "<3" not in reply.text, address
    cell = name if name[0] == "Z" else f"'{name}"
    assert sheet(client, "standings-csv")[1]["Team"] == cell
    assert cell in [row["Wrestler"] for row in sheet(client, "statistics-csv")]
    assert sheet(client, "results-csv")[0]["Wrestler"] == cell


def test_results_download_in_show_and_running_order(client, fed):
    written(fed, 2, "B1 B2 v A1 A2")
    written(fed, 1, "C1 v A2", "A1 v B1")
    rows = sheet(client, "results-csv")
    assert " ".join(row["Wrestler"] for row in rows) == "C1 A2 A1 B1 B1 B2 A1 A2"
    assert [rows[0][key] for key in ("Week", "Team", "Result", "Points")] == [
        *("1", "Team C", "won", "2")
    ]


@pytest.mark.parametrize("value", ["x", "\0", "-1", "²", "99999", "9" * 5000], ids=lambda v: v[:6])
def test_a_season_week_or_team_that_does_not_exist_is_not_found(client, fed, value):
    for name in ("standings", "statistics", "standings-csv", "statistics-csv", "results-csv"):
        assert client.get(reverse(name), {"season": value}).status_code == 404
    assert client.get(reverse("standings"), {"week": value}).status_code == 404
    matches = reverse("wrestler-matches", args=[fed["A1"].pk])
    assert client.get(matches, {"team": value}).status_code == 404
    assert client.get(reverse("statistics"), {"sort": value}).status_code == 200
    assert "from the list" in client.get(reverse("head-to-head"), {"wrestler": value}).text
    api = reverse("api-standings", args=[fed.season.pk])
    assert client.get(api, {"week": value}).status_code == 400


def test_nobody_is_compared_with_themselves(client, fed):
    pair = dict.fromkeys(("wrestler", "opponent"), fed["A1"].pk)
    assert "two different wrestlers" in client.get(reverse("head-to-head"), pair).text


def test_the_api_gives_seasons_and_their_standings(client, fed):
    fed.sign("Idle")
    written(fed, 1, "A1 v B1", "C1 v A2")
    written(fed, 2, "B1 B2 v A1 A2")
    (season,) = client.get("/api/v1/seasons/").json()["results"]
    assert season == {"id": fed.season.pk, "number": 1, "name": "Season 1", "finished": False}
    address = f"/api/v1/seasons/{season['id']}/standings/"
    now, then = client.get(address).json(), client.get(address, {"week": 1}).json()
    assert [(t["rank"], t["id"], t["points"], bool(t["tie_break"])) for t in now["teams"]] == [
        (1, fed.teams["B"].pk, 4, False),
        (2, fed.teams["C"].pk, 2, True),
        (3, fed.teams["A"].pk, 2, True),
    ]
    assert now["teams"][0]["tie_break"] is None
    assert [team["name"] for team in then["teams"]] == ["Team C", "Team A", "Team B"]
    records = {w["name"]: (w["points"], w["wins"], w["losses"]) for w in then["wrestlers"]}
    assert set(records) == {"A1", "A2", "B1", "B2", "C1", "C2"}
    assert (records["A1"], records["B1"], records["C2"]) == ((2, 1, 0), (0, 0, 1), (0, 0, 0))


def test_a_free_agent_has_a_null_team_in_the_api(client, fed):
    loan = {fed.sign("Free"): fed.teams["A"]}
    written(fed, 1, fed.booking("Free v B2", is_written=True, loans=loan))
    first = client.get(reverse("api-standings", args=[fed.season.pk])).json()["wrestlers"][0]
    assert (first["name"], first["team"]) == ("Free", None)


def test_the_schema_describes_both_replies_with_no_warning(db):
    GENERATOR_STATS.reset()
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    assert {"/api/v1/seasons/", "/api/v1/seasons/{id}/standings/"} <= set(paths)
    assert not GENERATOR_STATS


def test_a_finished_season_can_be_picked_and_leads_to_its_awards(client, fed):
    written(fed, 1, "A1 v B1")
    Season.objects.update(finished_at=timezone.now())
    Season.objects.create(number=2, name="Season 2")
    assert Says("Season 2", "no teams") in lines_of(client.get(reverse("standings")).text)
    page = client.get(reverse("standings"), {"season": fed.season.pk}).text
    assert Says("Team A", "top", "2 points") in lines_of(page)
    assert reverse("season-awards", args=[fed.season.pk]) in page
