import json
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from league.entries.actions import MAX_ENTRY_LENGTH, close_entries, name_winners, save_entry
from league.entries.models import WrittenEntry
from legion.core.refusals import NotAllowed, Refusal
from matches.results.models import Score
from matches.shows.actions import publish_show
from matches.shows.card import remove_match
from matches.shows.models import Show
from tests.league.playing import book_zenith, last_log, waiting


@pytest.fixture
def match(fed):
    return book_zenith(fed, 6)


def enter(fed, match, name, text=None):
    text = text or f"The story of {name} <3"
    return save_entry(actor=fed[name].handler, match=match, wrestler=fed[name], text=text)


def page(match, viewer=None):
    client = Client()
    if viewer:
        client.force_login(viewer)
    return client.get(reverse("entries", args=[match.pk])).text


def set_deadline(match, **delta):
    Show.objects.filter(pk=match.show_id).update(
        writing_deadline=timezone.now() + timedelta(**delta)
    )


def test_an_entry_is_its_writers_then_staffs_then_everyones(fed, match):
    def readers():
        people = {"writer": fed["A1"].handler, "rival": fed["B1"].handler, "staff": fed.booker}
        pages = {role: page(match, who) for role, who in (people | {"reader": None}).items()}
        return {role for role, text in pages.items() if "The story of A1 &lt;3" in text}

    set_deadline(match, days=1)
    assert "A1 is in the Zenith" in waiting(fed["A1"].handler)
    enter(fed, match, "A1")
    assert waiting(fed["A1"].handler) == waiting(fed.booker) == ""
    assert readers() == {"writer"}
    with pytest.raises(Refusal, match="still sealed"):
        name_winners(actor=fed.booker, match=match, winners=[fed["A1"]])
    set_deadline(match, seconds=-1)
    assert readers() == {"writer", "staff"}
    assert "no winners yet" in waiting(fed.booker)
    before = page(match)
    name_winners(actor=fed.booker, match=match, winners=[fed["A1"]], note="Superb")
    assert page(match) == before
    publish_show(actor=fed.booker, show=match.show)
    assert readers() == {"writer", "rival", "staff", "reader"}
    assert "Superb" in page(match)


def test_closing_early_is_logged_and_a_later_deadline_doesnt_reopen_it(fed, match):
    enter(fed, match, "A1")
    close_entries(actor=fed.booker, match=match)
    assert "closed the entries" in last_log().summary
    assert "The story of A1" in page(match, fed.booker)
    set_deadline(match, days=3)
    with pytest.raises(Refusal, match="closed"):
        enter(fed, match, "B1")


def test_those_who_didnt_enter_neither_win_nor_lose(fed, match):
    for name in ("A1", "A2", "B1"):
        enter(fed, match, name)
    close_entries(actor=fed.booker, match=match)
    for _ in range(2):
        name_winners(actor=fed.booker, match=match, winners=[fed["A1"], fed["B1"]])
    publish_show(actor=fed.booker, show=match.show)
    scores = set(Score.objects.values_list("entrant__name", "verdict", "points"))
    assert scores == {("A1", "won", 3), ("A2", "lost", 0), ("B1", "won", 3)}
    assert (match.outcomes.count(), fed["A1"].hp, fed["A2"].hp, fed["B1"].hp) == (1, 65, 60, 65)


def test_the_wrong_winner_noticed_two_weeks_later(fed, client):
    match = book_zenith(fed, 1)
    name_winners(actor=fed.booker, match=match, winners=[fed["A1"]])
    publish_show(actor=fed.booker, show=match.show)
    later = [fed.show(week, "A1 v B1").matches.get() for week in (2, 3)]
    client.force_login(fed.booker)
    url, data = reverse("entries-winners", args=[match.pk]), {"winners": [fed["B1"].pk], "seen": 1}
    assert "A note is needed" in client.post(url, data).text
    assert client.post(url, data | {"note": "I ticked the wrong box"}).status_code == 302
    assert (fed["A1"].hp, fed["B1"].hp) == (60, 65)
    wins = Score.objects.counted().filter(outcome__match=match, verdict="won")
    assert [score.entrant.name for score in wins] == ["B1"]
    assert [[e.sheet["hp"] for e in one.entrants.all()] for one in later] == [[65, 60]] * 2


@pytest.mark.parametrize("mishap", ["late", "too long", "another window", "match removed"])
def test_writing_that_cant_be_saved_comes_back(fed, match, client, mishap):
    enter(fed, match, "A1", "First draft")
    client.force_login(fed["A1"].handler)
    url = reverse("entry-write", args=[match.pk, fed["A1"].pk])
    text = "An hour of work" + "!" * (MAX_ENTRY_LENGTH if mishap == "too long" else 1)
    if mishap == "late":
        set_deadline(match, seconds=-1)
    if mishap == "match removed":
        remove_match(actor=fed.booker, match=match)
    reply = client.post(url, {"text": text, "seen": 0 if mishap == "another window" else 1})
    assert text in reply.text
    assert WrittenEntry.objects.get().text == "First draft"
    if mishap == "another window":
        assert "First draft" in reply.text
        client.post(url, {"text": text, "seen": reply.context["form"]["seen"].value()})
        assert WrittenEntry.objects.get().text == text


def test_the_longest_entry_is_taken_with_a_browsers_line_ends(fed, match, client):
    client.force_login(fed["A1"].handler)
    text = "é\r\n" * (MAX_ENTRY_LENGTH // 2 - 1) + "🤼!"
    client.post(reverse("entry-write", args=[match.pk, fed["A1"].pk]), {"text": text})
    assert len(WrittenEntry.objects.get().text) == MAX_ENTRY_LENGTH


def test_only_the_handler_of_someone_in_the_match_may_enter(fed, match):
    with pytest.raises(NotAllowed):
        save_entry(actor=fed.booker, match=match, wrestler=fed["A1"], text="Ghosted")
    fed.sign("Z1")
    with pytest.raises(Refusal, match="isn't in this match"):
        enter(fed, match, "Z1")
    with pytest.raises(Refusal, match="from those in the match"):
        name_winners(actor=fed.booker, match=match, winners=[fed["Z1"]])


def test_a_handlers_download_has_their_entries_and_no_others(fed, match, client):
    for name in ("A1", "B1"):
        enter(fed, match, name)
    client.force_login(fed["A1"].handler)
    with ZipFile(BytesIO(client.get(reverse("download-data")).getvalue())) as archive:
        entries = json.loads(archive.read("account.json"))["written_entries"]
    assert [entry["text"] for entry in entries] == ["The story of A1 <3"]
