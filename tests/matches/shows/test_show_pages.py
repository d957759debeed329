import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from legion.core.cache import holding_the_league
from legion.core.models import LogEntry
from legion.engine import proof
from legion.engine.sheets import format_strategy
from matches.results import corrections
from matches.results.models import Outcome, Score
from matches.results.views.transcripts import VOIDED
from matches.shows import actions as shows
from matches.shows.feature import to_dos
from matches.shows.models import Match, Show
from roster.accounts.models import Role
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler
from tests.support.accessibility import PHONE, assert_usable
from tests.support.browser import log_in_as
from tests.support.leagues import Fed, roll_now, work_the_queue


def as_(person):
    client = Client()
    if person:
        client.force_login(person)
    return client


def url(route, *rows):
    return reverse(route, args=[getattr(row, "pk", row) for row in rows])


def buttons(person):
    return [task.button for task in to_dos(person, Season.current())]


def test_each_stage_offers_staff_the_next_button(fed):
    booker, show = as_(fed.booker), fed.week(1)
    assert "Book this week" in booker.get(url("show", show)).text
    assert "Declare an absence" in as_(fed["A2"].handler).get(url("show", show)).text
    assert url("show-orders", show) in as_(fed["A1"].handler).get(url("show", show)).text
    fed.show(1, "A1 v B1", fed.booking("A2 v B2", is_written=True), until="draft")
    pressed = []
    while tasks := to_dos(fed.booker, Season.current()):
        assert tasks[0].url in booker.get(url("show", show)).text
        booker.post(tasks[0].url, {"seen": 0, "winner": 1})
        work_the_queue(show)
        pressed.append(tasks[0].button)
        assert len(pressed) < 9
    assert pressed == ["Announce", "Roll", "Name the winners", "Publish"]
    assert "B2 wins by decision" in Client().get(url("show", show)).text


def test_staff_watch_the_roll_and_try_a_failed_match_again(fed):
    show, booker = fed.show(1, "A1 v B1", "A2 v B2", until="announced"), as_(fed.booker)
    page = booker.post(url("show-roll", show), follow=True).text
    assert "hx-get" in page
    assert 'http-equiv="refresh"' in page
    assert "0 of 2" in booker.get(url("show", show), headers={"HX-Request": "true"}).text
    broken = show.matches.first()
    Match.objects.filter(pk=broken.pk).update(bout={**broken.bout, "type": "cage"})
    work_the_queue(show)
    assert booker.get(url("show", show), headers={"HX-Request": "true"})["HX-Refresh"]
    assert "cage" in booker.get(url("show", show)).text
    assert buttons(fed.booker) == ["Try again"]
    booker.post(url("match-roll", broken))
    work_the_queue(show)
    assert buttons(fed.booker) == ["Publish"]


@pytest.mark.slow
def test_nothing_between_the_lock_and_publishing_shows_to_outsiders(db):
    fed = Fed(teams=3)
    show = fed.show(1, "A1 v B1 v C1", "A2 v B2", until="locked")
    three_way, singles = show.matches.all()
    addresses = ["/shows/", url("show", show), "/matches/", "/api/v1/matches/", "/exhibition/"]
    for match in (three_way, singles):
        addresses += [url(route, match) for route in ("match", "api-match", "api-transcript")]
        addresses += [url("roll", match, 1), url("roll-export", match, 1, "text")]
        addresses += [url("match-export", match, "text"), url("api-transcript", match) + "?roll=1"]
    clients = [as_(None), as_(fed["C2"].handler)]

    def public_view():
        replies = [
            client.get(address, headers=headers)
            for client in clients
            for address in addresses
            for headers in ({}, {"HX-Request": "true"})
        ]
        return [(r.status_code, re.sub(r'token" value="\w+"', "", r.text)) for r in replies]

    before, staff = public_view(), {"actor": fed.booker, "reason": "Because"}
    corrections.enter_ruling(match=three_way, by="forfeit", against=0, **staff)
    shows.roll_show(actor=fed.booker, show=show)
    assert public_view() == before
    Match.objects.filter(pk=three_way.pk).update(bout={"rules": None})
    work_the_queue(show)
    corrections.void_match(match=singles, roll_again=True, **staff)
    work_the_queue(show)
    assert show.matches.first().failure
    assert public_view() == before


def test_lists_and_the_secret_wait_for_publishing_even_for_those_in_the_match(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    match, a1 = show.matches.get(), as_(fed["A1"].handler)
    assert buttons(fed["A1"].handler) == ["Check the list"]
    assert "Lucky word for A1" in a1.get(url("match", match)).text
    a1.post(url("match-word", match, fed["A1"]), {"word": "<clover>"})
    assert "&lt;clover&gt;" in a1.get(url("show", show)).text
    assert "clover" not in as_(fed.booker).get(url("show", show)).text
    roll_now(actor=fed.booker, show=show)
    assert buttons(fed["A1"].handler) == ["Read it"]
    seal = match.seals.get()
    for insider in (a1, as_(fed.booker)):
        page, reply = insider.get(url("match", match)), insider.get(url("api-transcript", match))
        assert "Under embargo" in page.text
        for secret in (seal.secret, "clover", "Finishers and strategy lists"):
            assert secret not in page.text + reply.text
        assert [side[0]["strategy"] for side in reply.json()["bout"]["sides"]] == [None, None]
    shows.publish_show(actor=fed.booker, show=show)
    page = Client().get(url("match", match)).text
    seed = proof.seed_from(seal.secret, ["<clover>", ""])
    for shown in (seal.commitment, seal.lock_code, seal.secret, "&lt;clover&gt;", seed):
        assert shown in page


def test_a_voided_roll_keeps_its_address_and_says_whose_interest_it_was(fed, client):
    show = fed.show(1, "A1 v B1")
    match, player = show.matches.get(), fed["A1"].handler
    player.role = Role.BOOKER
    player.save()
    text = client.get(url("match-export", match, "text")).text
    for _ in range(2):
        as_(player).post(url("match-void", match), {"seen": 1, "reason": "<b>", "roll_again": "on"})
        work_the_queue(show)
    assert match.outcomes.count() == 2
    page = client.get(url("match", match)).text
    assert all(x in page for x in ("Voided by a1", "own interest", "Why: &lt;b&gt;"))
    assert "This roll was voided" in client.get(url("roll", match, 1)).text
    assert client.get(url("roll-export", match, 1, "text")).text == VOIDED + text
    assert client.get(url("api-transcript", match), {"roll": 1}).json()["voided"]
    assert client.get(url("roll", match, 3)).status_code == 404


def test_a_transcript_keeps_its_colours_when_a_side_is_ruled_out_and_let_back(db, client):
    fed = Fed(teams=3, size=1)
    show, booker = fed.show(1, "A1 v B1 v C1", until="locked"), as_(fed.booker)
    match = show.matches.get()
    ruling = {"seen": 0, "by": "forfeit", "against": 0, "reason": "No-show"}
    booker.post(url("match-ruling", match), ruling)
    roll_now(actor=fed.booker, show=show)
    shows.publish_show(actor=fed.booker, show=show)
    page = client.get(url("match", match))
    assert [bar.colour for bar in page.context["replay"].bars] == [
        fed.teams[letter].colour for letter in "BC"
    ]
    assert "Ruled out by forfeit: A1" in page.text
    void = {"seen": 1, "reason": "Wrong side", "roll_again": "on", "let_back": "on"}
    booker.post(url("match-void", match), void)
    work_the_queue(show)
    assert len(client.get(url("match", match)).context["replay"].bars) == 3


def test_rulings_and_written_matches_have_a_page_but_no_transcript(fed, client):
    show = fed.show(1, "A1 v B1", fed.booking("A2 v B2", is_written=True), until="rolled")
    (ruled, written), booker = show.matches.all(), as_(fed.booker)
    booker.post(url("match-winners", written), {"seen": 0, "winner": 0})
    booker.post(url("show-publish", show))
    booker.post(url("match-ruling", ruled), {"seen": 1, "by": "draw", "reason": "Curfew"})
    unexplained = booker.post(url("match-winners", written), {"seen": 1, "winner": 1})
    assert "A note is needed" in unexplained.text
    booker.post(url("match-winners", written), {"seen": 1, "winner": 1, "note": "Misread"})
    for match, verdict in ((ruled, "Draw"), (written, "B2 wins by decision")):
        assert verdict in client.get(url("match", match)).text
        for address in (
            url("match-export", match, "text"),
            url("api-transcript", match),
            url("roll", match, 2),
        ):
            assert client.get(address).status_code == 404


def test_the_api_gives_a_league_match_as_documented(fed, client):
    show = fed.show(1, "A1 v B1")
    fed.show(2, "A2 v B2", until="draft")
    [reply] = client.get("/api/v1/matches/", {"season": fed.season.pk}).json()["results"]
    winner = Score.objects.get(verdict="won").entrant.wrestler_id
    assert (reply["season"], reply["show"], reply["type"]) == (fed.season.pk, show.pk, "singles")
    assert reply["sides"][1] == [{"id": fed["B1"].pk, "name": "B1", "team": fed.teams["B"].pk}]
    assert (reply["result"]["winners"], reply["result"]["points"]) == ([winner], {str(winner): 2})
    full = client.get(url("api-transcript", reply["id"])).json()
    secret = full["proof"]["secret"]
    assert full["proof"]["commitment"] == proof.commitment_to(secret)
    assert full["proof"]["lock_code"] == proof.lock_code(secret, full["bout"])
    assert full["bout"]["seed"] == proof.seed_from(secret, full["proof"]["words"])
    assert client.get(url("api-match", fed.week(2).matches.get())).status_code == 404


def test_late_changes_are_made_in_the_browser(fed):
    show, booker = fed.show(1, "A1 v B1", until="locked"), as_(fed.booker)
    match, backwards = show.matches.get(), fed["B1"].strategy_list[::-1]
    swap = {"outgoing": fed["A1"].pk, "incoming": fed["A2"].pk, "reason": "Ill"}
    booker.post(url("match-substitute", match), swap)
    filing = {"wrestler": fed["B1"].pk, "reason": "By post"}
    assert (
        "Nonsense" in booker.post(url("match-list", match), filing | {"strategy": "Nonsense"}).text
    )
    booker.post(url("match-list", match), filing | {"strategy": format_strategy(backwards)})
    sheets = [entrant.sheet for entrant in match.entrants.all()]
    assert (sheets[0]["name"], sheets[1]["strategy"][0]["name"]) == ("A2", backwards[0].name)
    booker.post(url("show-unlock", show), {"reason": "More time"})
    assert fed.week(1).state == "announced"


def test_an_extension_needs_a_reason_but_an_untouched_deadline_does_not(fed):
    show, booker = fed.show(1, "A1 v B1", until="announced"), as_(fed.booker)
    deadline = timezone.now().replace(second=30) + timedelta(days=1)
    Show.objects.update(sheet_deadline=deadline)

    def save(instant, **more):
        data = {"sheet_deadline": f"{instant:%Y-%m-%dT%H:%M}", **more}
        return booker.post(url("show-times", show), data)

    later = (deadline + timedelta(days=1)).replace(second=0, microsecond=0)
    assert save(deadline).status_code == 302
    assert "reason is needed" in save(later).text
    save(later, reason="A holiday")
    assert fed.week(1).sheet_deadline == later


def test_an_extra_show_is_added_once_renamed_and_removed(fed, client):
    booker = as_(fed.booker)
    for _ in range(2):
        booker.post(url("show-add"), {"title": "Brawl"})
    special = Show.objects.get(kind="special")
    booker.post(url("show-title", special), {"title": "Big <Brawl>"})
    assert "Big &lt;Brawl&gt;" in client.get("/shows/").text
    assert "Only an extra show" in booker.post(url("show-remove", fed.week(1))).text
    booker.post(url("show-remove", special))
    assert "Brawl" not in client.get("/shows/").text


@pytest.mark.parametrize("season", ["x", "\0", "9" * 30, "²", "999"])
def test_the_schedule_of_no_season_is_not_found(db, client, season):
    assert client.get("/shows/", {"season": season}).status_code == 404


def test_names_stay_text(fed):
    name = 'Zoë "O\'Dea" <3 [b]'
    Wrestler.objects.filter(name="A1").update(name=name)
    show = fed.show(1, "A1 v B1", until="announced")
    match = show.matches.get()
    for address in ("/shows/", "/matches/", url("show", show), url("match", match)):
        page = as_(fed["A1"].handler).get(address).text
        assert escape(name) in page
        assert "<3" not in page


@pytest.mark.slow
def test_queries_do_not_grow_with_the_card_or_the_history(db):
    fed = Fed(size=4)

    def count(published, announced):
        addresses = ["/shows/", "/matches/", "/exhibition/", "/api/v1/matches/"]
        for show in (published, announced):
            addresses += [url("show", show), url("match", show.matches.last())]
        counts = []
        for person in (fed.booker, fed["A1"].handler):
            client = as_(person)
            with CaptureQueriesContext(connection) as queries:
                with holding_the_league():  # As the home page's request does.
                    to_dos(person, Season.current())
                assert all(client.get(address).status_code == 200 for address in addresses)
            counts.append(len(queries))
        return counts

    small = count(fed.show(1, "A1 v B1"), fed.show(2, "A1 v B1", until="announced"))
    card = ["A1 v B1", "A2 v B2", "A1 A2 A3 A4 v B1 B2 B3 B4"]
    assert count(fed.show(3, *card), fed.show(4, *card, until="announced")) == small


@pytest.mark.django_db(transaction=True)
def test_twenty_clicks_at_once_roll_and_publish_once():
    fed = Fed()
    show = fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    clients, together = [as_(fed.booker) for _ in range(20)], Barrier(20)

    def click(client, route):
        together.wait(60)
        try:
            return client.post(url(route, show)).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(20) as pool:
        for route in ("show-roll", "show-publish"):
            assert set(pool.map(click, clients, [route] * 20)) == {302}
    assert Outcome.objects.published().count() == Outcome.objects.count() == 2
    for verb in ("locked", "rolled", "published"):
        assert LogEntry.objects.filter(summary=f"{verb} {show}").count() == 1


@pytest.mark.slow
def test_a_booker_runs_a_show_on_a_phone(live_server, new_page):
    fed = Fed()
    show = fed.show(1, "A1 v B1", "A1 A2 v B1 B2", until="draft")
    page = new_page(viewport=PHONE)
    page.goto(f"{live_server.url}/login/?next=/shows/")
    log_in_as(page, "booker")
    page.wait_for_url(f"{live_server.url}/shows/")
    assert_usable(page)
    page.get_by_role("link", name=str(show)).click()
    for button in ("Announce", "Roll", "Publish"):
        page.get_by_role("button", name=button, exact=True).click()
    page.get_by_text("The results are out.").wait_for()
    assert_usable(page)
    page.get_by_role("link", name="The transcript").first.click()
    page.get_by_role("link", name="Enter a ruling").click()
    page.get_by_label("Draw").check()
    page.get_by_label("Reason").fill("Curfew")
    page.get_by_role("button", name="Enter the ruling").click()
    page.get_by_text("Voided by booker").wait_for()
    assert_usable(page)


def test_the_check_in_the_docs_passes_on_a_real_match(fed, client, pytestconfig, tmp_path):
    Wrestler.objects.filter(name="A1").update(name="Zoë")
    show = fed.show(1, "A1 v B1", until="announced")
    match = show.matches.get()
    match.entrants.filter(side=1).update(word="trèfle")
    roll_now(actor=fed.booker, show=show)
    shows.publish_show(actor=fed.booker, show=show)
    (tmp_path / "match.json").write_bytes(client.get(url("api-transcript", match)).content)
    guide = (pytestconfig.rootpath / "docs/help/fair-dice.md").read_text(encoding="utf-8")
    script = re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1]
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 0
