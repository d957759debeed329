from concurrent.futures import ThreadPoolExecutor, wait
from threading import Barrier, Event

import pytest
from django.db import connection

from legion.engine.bout_json import bout_from_json
from legion.engine.rolling import roll
from legion.engine.transcript import Transcript
from matches.exhibitions.actions import book_exhibition
from matches.results import rolling
from matches.results.corrections import enter_ruling
from matches.results.models import Outcome
from matches.results.tasks import resend_waiting_rolls, roll_match
from matches.shows.actions import roll_show
from matches.shows.models import Match
from tests.support.bouts import bout_of


def test_a_stored_roll_is_what_its_bout_replays_to(exhibit):
    outcome = exhibit().outcomes.get()
    bout = bout_from_json(outcome.bout)
    assert outcome.transcript.text() == Transcript(bout, roll(bout)).text()


def test_a_task_delivered_twice_rolls_once(exhibit):
    match = exhibit()
    roll_match(match.pk)
    assert match.outcomes.count() == 1


@pytest.fixture
def deliver(transactional_db, monkeypatch):
    """One delivery of a waiting match's task, for a thread of its own."""
    monkeypatch.setattr("matches.results.tasks.send_on_commit", lambda *message: None)
    match = book_exhibition(bout=bout_of("Ann", "Bo"), visitor="test", form_token="t")

    def work():
        roll_match(match.pk)
        connection.close()

    return work


def test_workers_that_race_roll_once(deliver):
    with ThreadPoolExecutor(8) as workers:
        list(workers.map(lambda _: deliver(), range(8)))
    assert Outcome.objects.count() == 1


def test_tries_that_are_still_rolling_are_not_taken_for_crashes(deliver, monkeypatch):
    all_rolling, go_on = Barrier(rolling.MOST_TRIES + 1), Event()

    def held_roll(bout):
        all_rolling.wait(60)
        go_on.wait(60)
        return roll(bout)

    monkeypatch.setattr(rolling, "roll", held_roll)
    with ThreadPoolExecutor(rolling.MOST_TRIES + 1) as workers:
        tries = [workers.submit(deliver) for _ in range(rolling.MOST_TRIES)]
        all_rolling.wait(60)
        one_more = workers.submit(deliver)
        wait([one_more], timeout=1)
        go_on.set()
    assert [one.exception() for one in (*tries, one_more)] == [None] * (rolling.MOST_TRIES + 1)
    assert (Outcome.objects.count(), Match.objects.get().failure) == (1, "")


def test_the_sweep_rolls_a_match_whose_message_was_lost(
    exhibit, django_capture_on_commit_callbacks
):
    match = exhibit(rolled=False)
    assert not match.outcomes.exists()
    with django_capture_on_commit_callbacks(execute=True):
        resend_waiting_rolls()
    assert match.outcomes.count() == 1


def test_a_match_that_cannot_be_rolled_says_why_and_leaves_the_queue(exhibit, client):
    match = exhibit(rolled=False)
    Match.objects.update(bout={**match.bout, "rules": {"version": 99}})
    roll_match(match.pk)
    assert Match.objects.get().queued_at is None
    assert "version 99" in client.get(match.get_absolute_url()).text


def test_a_roll_is_thrown_away_if_a_side_forfeits_while_the_dice_are_rolling(fed, monkeypatch):
    show = fed.show(1, "A1 v B1 v B2", until="locked")
    roll_show(actor=fed.booker, show=show)
    match = show.matches.get()

    def roll_during_a_ruling(bout):
        monkeypatch.undo()
        enter_ruling(actor=fed.booker, match=match, by="forfeit", against=0, reason="Left")
        return roll(bout)

    monkeypatch.setattr("matches.results.rolling.roll", roll_during_a_ruling)
    roll_match(match.pk)
    assert not match.outcomes.exists()
    roll_match(match.pk)
    assert list(match.outcomes.get().result["hp"]) == ["B1", "B2"]
