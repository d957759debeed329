import pytest

from legion.core.models import Notice
from legion.core.refusals import NotAllowed, Refusal
from roster.applications.actions import (
    MAX_OPEN_APPLICATIONS,
    delete_draft,
    save_application,
    submit_application,
    take_back_application,
    withdraw_application,
)
from roster.seasons.models import Season
from tests.support.people import sheet_fields


def draft(handler, name="Hopeful", **changes):
    return save_application(actor=handler, application=None, fields=sheet_fields(name) | changes)


def test_staff_are_told_once_of_a_submission(handler, booker):
    application = draft(handler)
    for _ in range(2):
        submit_application(actor=handler, application=application)
    assert [notice.recipient for notice in Notice.objects.all()] == [booker]


def test_a_waiting_application_holds_its_name_until_it_is_withdrawn(handler, booker):
    first = submit_application(actor=handler, application=draft(handler, "Zoë"))
    second = draft(booker, "ZOË")
    with pytest.raises(Refusal, match="taken"):
        submit_application(actor=booker, application=second)
    withdraw_application(actor=handler, application=first)
    assert submit_application(actor=booker, application=second).state == "submitted"


def test_the_seasons_caps_apply(handler):
    Season.objects.filter(pk=Season.current().pk).update(move_caps={"1": 0})
    with pytest.raises(Refusal, match="allows 0 of level 1"):
        submit_application(actor=handler, application=draft(handler))


def test_what_is_sent_in_is_taken_back_before_it_changes(handler):
    application = submit_application(actor=handler, application=draft(handler))
    with pytest.raises(Refusal, match="has been submitted"):
        save_application(actor=handler, application=application, fields={"strength": 8})
    with pytest.raises(Refusal, match="can't be deleted"):
        delete_draft(actor=handler, application=application)
    take_back_application(actor=handler, application=application)
    save_application(actor=handler, application=application, fields={"strength": 8})
    assert handler.applications.get().strength == 8


def test_open_applications_are_limited_and_reopening_counts(handler):
    withdrawn = submit_application(actor=handler, application=draft(handler))
    withdraw_application(actor=handler, application=withdrawn)
    for _ in range(MAX_OPEN_APPLICATIONS):
        draft(handler)
    with pytest.raises(Refusal, match="10 open applications"):
        draft(handler)
    with pytest.raises(Refusal, match="10 open applications"):
        take_back_application(actor=handler, application=withdrawn)


@pytest.mark.parametrize(
    "act", [submit_application, take_back_application, withdraw_application, delete_draft]
)
def test_not_even_staff_act_for_the_applicant(handler, commissioner, act):
    with pytest.raises(NotAllowed):
        act(actor=commissioner, application=draft(handler))


@pytest.mark.parametrize(
    "changes",
    [
        {"state": "approved"},
        {"kind": "dragon"},
        {"strength": 10**9},
        {"strength": "5"},
        {"persona": "a\0b"},
        {"height": "x" * 201},
        {"strategy": [{"name": "Jab"}]},
    ],
)
def test_what_cannot_be_stored_is_refused(handler, changes):
    with pytest.raises(Refusal):
        draft(handler, **changes)
