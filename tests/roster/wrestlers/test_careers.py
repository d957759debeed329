import pytest
from django.urls import reverse

from legion.core.models import LogEntry
from legion.core.refusals import Refusal
from legion.engine.progression import Award
from roster.accounts.actions import close_account
from roster.wrestlers.careers import hand_over, set_status
from roster.wrestlers.models import Wrestler
from tests.support.people import make_handler, make_wrestler
from tests.wording import Says


def test_a_hand_over_keeps_the_history_and_tells_both(client, booker, handler, ann, give):
    give(ann, Award.MVP)
    heir = make_handler("heir")
    client.force_login(booker)
    for _ in range(2):
        client.post(reverse("wrestler-handover", args=[ann.pk]), {"to": heir.pk, "reason": "Left"})
    ann.refresh_from_db()
    assert (ann.handler, ann.hp, ann.ledger.count()) == (heir, 66, 2)
    assert handler.notices.first().subject == Says("no longer handle", "Ann")
    assert heir.notices.get().subject == "You now handle Ann"
    assert LogEntry.objects.first().summary == "handed Ann to heir"
    close_account(handler=heir)
    assert LogEntry.objects.get(reason="Left").summary == f"handed Ann to Former handler {heir.pk}"


def test_taking_or_giving_up_a_wrestler_is_own_interest(booker, handler, ann):
    for to in (booker, None, handler):
        hand_over(actor=booker, wrestler=ann, to=to, reason="Cover")
    assert [entry.own_interest for entry in LogEntry.objects.order_by("pk")] == [True, True, False]


def test_a_closed_account_cannot_be_handed_anyone(booker, ann):
    with pytest.raises(Refusal, match="closed"):
        hand_over(actor=booker, wrestler=ann, to=make_handler("gone", is_active=False), reason="x")


def test_coming_back_carries_hp_over(client, handler, next_season):
    ann = make_wrestler("Ann", handler, hp=87)
    client.force_login(handler)
    url = reverse("wrestler-status", args=[ann.pk])
    client.post(url, {"status": "retired"})
    assert not Wrestler.objects.bookable()
    next_season()
    client.post(url, {"status": "active"})
    ann = Wrestler.objects.bookable().get()
    assert (ann.hp, ann.points) == (74, 18)


def test_staff_need_a_reason_to_retire_someone_elses_wrestler(booker, handler, ann):
    retired = Wrestler.Status.RETIRED
    with pytest.raises(Refusal, match="reason is needed"):
        set_status(actor=booker, wrestler=ann, status=retired)
    set_status(actor=booker, wrestler=ann, status=retired, reason="Away a year")
    assert LogEntry.objects.get().reason == "Away a year"
    assert handler.notices.get().subject == "booker retired Ann"
