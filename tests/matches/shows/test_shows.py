from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from legion.engine import proof
from legion.engine.progression import Award
from matches.results.models import Outcome, Score
from matches.results.scoring import scores_for
from matches.shows import actions as shows
from matches.shows.models import Match
from roster.wrestlers.ledger import enter_award
from roster.wrestlers.models import Wrestler
from tests.support.leagues import roll_now, work_the_queue

READER = AnonymousUser()


def test_a_card_is_secret_until_it_is_announced(fed):
    show = fed.show(1, "A1 v B1", until="draft")
    assert not Match.objects.visible_to(fed["A1"].handler).exists()
    shows.announce_show(actor=fed.booker, show=show)
    assert Match.objects.visible_to(READER).count() == 1


def test_a_roll_is_seeded_from_what_was_sealed_beforehand(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    match = show.matches.get()
    commitment = match.seals.get().commitment
    match.entrants.filter(name="B1").update(word="clover")
    shows.lock_show(actor=fed.booker, show=show)
    lock_code = match.seals.get().lock_code
    roll_now(actor=fed.booker, show=show)
    assert match.outcomes.get().proof()["secret"] is None
    shows.publish_show(actor=fed.booker, show=show)

    outcome = match.outcomes.get()
    secret = outcome.proof()["secret"]
    assert proof.commitment_to(secret) == commitment
    assert proof.lock_code(secret, outcome.bout) == lock_code
    assert outcome.bout["seed"] == proof.seed_from(secret, ["", "clover"])


def test_a_match_uses_the_sheets_hp_and_cups_of_the_lock(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    enter_award(fed["A1"], fed.season, Award.DUNN_CUP, hp=8, source="before")
    shows.lock_show(actor=fed.booker, show=show)
    enter_award(fed["B1"], fed.season, Award.DUNN_CUP, hp=8, source="after")
    Wrestler.objects.update(finisher="Too Late")
    roll_now(actor=fed.booker, show=show)
    sheets = Outcome.objects.get().transcript.bout.wrestlers
    assert [(s.hp, s.champion, s.finisher) for s in sheets] == [
        (68, True, "The End"),
        (60, False, "The End"),
    ]


def test_pressing_roll_and_publish_twice_gives_one_result(fed):
    show = fed.show(1, "A1 v B1", "A2 v B2", until="rolled")
    roll_now(actor=fed.booker, show=show)
    for _ in range(2):
        shows.publish_show(actor=fed.booker, show=show)
    assert Outcome.objects.count() == 2
    assert sorted(Score.objects.counted().values_list("points", flat=True)) == [0, 0, 2, 2]
    assert LogEntry.objects.filter(summary__startswith="published").count() == 1


def test_an_unpublished_result_is_for_staff_its_handlers_and_its_writers(fed):
    match = fed.show(1, "A1 v B1", until="rolled").matches.get()
    match.writers.add(fed["B2"].handler)
    viewers = [READER, fed["A2"].handler, fed["A1"].handler, fed["B2"].handler, fed.booker]
    assert [Outcome.objects.visible_to(viewer).count() for viewer in viewers] == [0, 0, 1, 1, 1]
    assert not Score.objects.counted().exists()
    assert not LogEntry.objects.visible_to(READER).exists()


def test_a_match_that_fails_holds_up_no_other_and_can_be_tried_again(fed):
    show = fed.show(1, "A1 v B1", "A2 v B2", until="locked")
    shows.roll_show(actor=fed.booker, show=show)
    broken = show.matches.first()
    Match.objects.filter(pk=broken.pk).update(bout={**broken.bout, "type": "cage"})
    work_the_queue(show)
    assert "cage" in show.matches.first().failure
    assert Outcome.objects.count() == 1
    with pytest.raises(Refusal, match=r"no result.* A1 vs\. B1"):
        shows.publish_show(actor=fed.booker, show=show)
    roll_now(actor=fed.booker, show=show)
    assert Outcome.objects.count() == 2


def test_unlocking_opens_the_sheets_until_there_is_a_result(fed):
    show = fed.show(1, "A1 v B1", until="locked")
    shows.unlock_show(actor=fed.booker, show=show, reason="A list was lost")
    Wrestler.objects.update(finisher="In Time")
    roll_now(actor=fed.booker, show=show)
    assert Outcome.objects.get().bout["sides"][0][0]["finisher"] == "In Time"
    with pytest.raises(Refusal, match="has a result already"):
        shows.unlock_show(actor=fed.booker, show=show, reason="Again")


def test_an_extension_needs_a_reason_and_a_time_to_come(fed):
    show = fed.show(1, "A1 v B1", until="announced")

    def extend(days, reason=""):
        times = {"writing_deadline": None, "publish_at": None, "rolls_on_lock": True}
        deadline = timezone.now() + timedelta(days=days)
        shows.set_times(
            actor=fed.booker, show=show, sheet_deadline=deadline, reason=reason, **times
        )

    extend(1)
    with pytest.raises(Refusal, match="reason is needed"):
        extend(2)
    with pytest.raises(Refusal, match="has passed"):
        extend(-1, "Oops")
    extend(2, "A holiday")
    assert LogEntry.objects.first().reason == "A holiday"


def test_only_staff_run_a_show(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    for step in (shows.announce_show, shows.lock_show, shows.roll_show, shows.publish_show):
        with pytest.raises(NotAllowed):
            step(actor=fed["A1"].handler, show=show)


def test_stored_scores_agree_with_a_recount(fed):
    fed.show(1, "A1 A2 v B1 B2")
    outcome = Outcome.objects.get()
    fields = [field.attname for field in Score._meta.fields if not field.primary_key]
    recounted = [[getattr(score, field) for field in fields] for score in scores_for(outcome)]
    assert recounted == [list(row) for row in outcome.scores.order_by("pk").values_list(*fields)]
