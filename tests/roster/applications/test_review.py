from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.db.models import ProtectedError
from django.db.models.signals import pre_delete

from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from roster.applications import review
from roster.applications.actions import save_application, submit_application, take_back_application
from roster.applications.models import Application
from roster.applications.scrutiny import custom_moves, review_warnings
from roster.seasons.models import Season
from roster.wrestlers.models import LedgerEntry, Wrestler
from tests.support.people import make_handler, make_wrestler, sheet_fields
from tests.support.review import submitted
from tests.wording import Says

DECISIONS = [review.approve_application, review.request_changes, review.decline_application]


@pytest.fixture
def application(handler):
    return submitted("Zoë", handler, persona="Quiet.")


def test_approval_makes_the_wrestler_and_tells_the_handler(booker, handler, application):
    wrestler = review.approve_application(actor=booker, application=application, note="Welcome")
    assert (wrestler.handler, wrestler.hp, wrestler.persona) == (handler, 60, "Quiet.")
    assert (application.state, application.wrestler) == ("approved", wrestler)
    assert handler.notices.get().body == "Welcome"
    entry = LogEntry.objects.get()
    assert (entry.summary, entry.reason, entry.own_interest) == ("approved Zoë", "", False)


@pytest.mark.parametrize("decide", DECISIONS[1:])
def test_a_no_needs_a_note_and_is_logged_without_details(booker, handler, application, decide):
    with pytest.raises(Refusal, match="is needed"):
        decide(actor=booker, application=application, note=" \n")
    decide(actor=booker, application=application, note="Too rude")
    assert handler.notices.get().body == application.note == "Too rude"
    public = str(LogEntry.objects.values_list("summary", "reason", "link").get())
    assert not any(word in public for word in ("Zoë", "rude", "handler"))


@pytest.mark.parametrize("decide", DECISIONS)
def test_only_staff_decide_and_their_own_interest_is_marked(booker, handler, decide):
    own = submitted("Mine", booker)
    with pytest.raises(NotAllowed):
        decide(actor=handler, application=own, note="Yes")
    decide(actor=booker, application=own, note="Yes")
    assert LogEntry.objects.get().own_interest


@pytest.mark.django_db(transaction=True)
def test_two_reviewers_at_once_give_one_decision(booker, commissioner, handler, application):
    together = Barrier(2)

    def attempt(actor, decide):
        copy = Application.objects.get(pk=application.pk)
        together.wait(60)
        try:
            decide(actor=actor, application=copy, note="Mine")
        except Refusal as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        [refusal] = filter(None, pool.map(attempt, [booker, commissioner], DECISIONS[::2]))
    assert "decided already" in refusal
    assert LogEntry.objects.count() == handler.notices.count() == 1


@pytest.mark.parametrize("decide", DECISIONS)
def test_a_version_that_was_not_seen_is_not_decided(booker, handler, application, decide):
    seen = review.version_of(application)
    take_back_application(actor=handler, application=application)
    with pytest.raises(Refusal, match="taken this application back"):
        decide(actor=booker, application=application, note="No", seen=seen)
    save_application(actor=handler, application=application, fields={"persona": "Loud."})
    submit_application(actor=handler, application=application)
    with pytest.raises(Refusal, match="changed since you opened it"):
        decide(actor=booker, application=application, note="No", seen=seen)


def test_the_rules_are_checked_again_at_approval(booker, application):
    Wrestler.objects.create(name_key="zoë", **sheet_fields("ZOË"))
    Season.objects.filter(pk=Season.current().pk).update(move_caps={"4": 1})
    with pytest.raises(Refusal, match=r"is taken.*allows 1 of level 4"):
        review.approve_application(actor=booker, application=application)


@pytest.mark.django_db(transaction=True)
def test_an_undone_approval_leaves_nothing_behind_but_the_writing(booker, application):
    application.portrait.save("zoe.webp", ContentFile(b"picture"))
    wrestler = review.approve_application(actor=booker, application=application)
    Wrestler.objects.update(persona="Rewritten since.")
    review.remove_wrestler(actor=booker, wrestler=wrestler, reason="Wrong button")
    application.refresh_from_db()
    assert (Wrestler.objects.count(), LedgerEntry.objects.count()) == (0, 0)
    assert (application.state, application.persona) == ("submitted", "Rewritten since.")
    assert application.portrait.storage.exists(application.portrait.name)
    assert list(LogEntry.objects.values_list("reason", "link")) == [("Wrong button", ""), ("", "")]
    with pytest.raises(Refusal, match="nothing to undo"):
        review.undo_approval(actor=booker, application=application, reason="Again")
    assert review.approve_application(actor=booker, application=application).hp == 60


def test_undoing_keeps_a_later_handlers_list_from_the_first(booker, application):
    first_list = application.strategy
    review.approve_application(actor=booker, application=application)
    heir = make_handler("heir")
    Wrestler.objects.update(handler=heir, strategy=first_list[::-1])
    review.undo_approval(actor=booker, application=application, reason="Mistake")
    assert application.strategy == first_list
    assert heir.notices.get().body == "Mistake"


def test_a_wrestler_whom_a_match_protects_stays(booker, application):
    def protect(instance, **_):
        raise ProtectedError("In a match", {instance})

    wrestler = review.approve_application(actor=booker, application=application)
    pre_delete.connect(protect, Wrestler)
    try:
        with pytest.raises(Refusal, match="Zoë has a match"):
            review.undo_approval(actor=booker, application=application, reason="Mistake")
    finally:
        pre_delete.disconnect(protect, Wrestler)
    assert Application.objects.get().wrestler == wrestler
    assert wrestler.ledger.count() == 1


def test_a_wrestler_moved_in_by_mistake_is_removed(booker, handler):
    wrestler = make_wrestler("Wrong", booker, hp=80, level=3)
    with pytest.raises(NotAllowed):
        review.remove_wrestler(actor=handler, wrestler=wrestler, reason="Rival")
    review.remove_wrestler(actor=booker, wrestler=wrestler, reason="Wrong file")
    assert (Wrestler.objects.count(), LedgerEntry.objects.count()) == (0, 0)
    assert LogEntry.objects.get().own_interest


def test_what_is_unusual_stands_out_without_giving_the_order_away(handler):
    make_wrestler("The Night Auditor")
    own = [{"name": "Dropkik", "level": 1}, {"name": "Superplex", "level": 1}]
    strategy = [*own, *sheet_fields("")["strategy"][:13], own[0]]
    application = submitted("Night Auditor", handler, strategy=strategy, finisher="Last Call")
    misspelt, cheap = custom_moves(application)
    assert misspelt.remark == Says("nearest", "Dropkick", "level 2")
    assert (cheap.is_relevelled, cheap.remark) == (True, Says("catalogue", "level 5"))
    name, wrap = review_warnings(application)
    assert "The Night Auditor" in name
    assert "wraps round" in wrap
    assert "Dropkik" not in wrap
    plain = submitted("Plain", handler, finisher="Plain Sailing")
    assert custom_moves(plain) == review_warnings(plain) == []


@pytest.mark.parametrize(
    ("field", "theirs", "wanted", "is_taken"),
    [
        ("picture_base", "Zoë Placeholder", "zoe placeholder", True),
        ("picture_base", "Zoë Placeholder", "Zoë", False),
        ("picture_base", "N/A", "n/a", False),
        ("entrance_music", "“Tin Rain” by The Gutters", "Gutters - Tin Rain", True),
        ("entrance_music", "“Tin Rain” by The Gutters", "Tin Rain", True),
        ("entrance_music", "“Tin Rain” by The Gutters", "“Dry Spell” by The Gutters", False),
        ("finisher", "The Reckoning", "Reckoning", True),
        ("finisher", "Last Call", "Lastcall", True),
    ],
)
def test_review_warns_of_what_is_already_taken(handler, field, theirs, wanted, is_taken):
    holder = make_wrestler("Old Hand")
    Wrestler.objects.filter(pk=holder.pk).update(**{field: theirs})
    application = submitted("Hopeful", handler, **{"finisher": "Own Idea", field: wanted})
    warning = Says(field.replace("_", " "), "Old Hand", theirs)
    assert review_warnings(application) == [warning] * is_taken
    Wrestler.objects.update(status=Wrestler.Status.RETIRED)
    assert review_warnings(application) == []


def test_two_waiting_applications_can_want_the_same_thing(handler):
    first, _ = (submitted(name, handler, finisher="Last Call") for name in ("Early", "Latecomer"))
    assert review_warnings(first) == [Says("finisher", "Latecomer", "application")]
