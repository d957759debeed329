"""An application that has come back, been taken back or been declined."""

import pytest
from django.test import Client

from legion.core.models import Notice
from legion.core.refusals import Refusal
from roster.applications import actions as applications
from roster.applications import review
from roster.applications.models import Application
from roster.wrestlers.portraits import checked_portrait
from tests.support.api import Api, failure, ok
from tests.support.people import sheet_fields
from tests.support.pictures import upload
from tests.support.tabs import Tab


@pytest.fixture
def sent(handler, booker):
    fields = sheet_fields("Hopeful") | {"persona": "As first sent"}
    draft = applications.save_application(
        actor=handler, application=None, fields=fields, portrait=checked_portrait(upload())
    )
    return applications.submit_application(actor=handler, application=draft)


@pytest.fixture
def staff(booker):
    client = Client()
    client.force_login(booker)
    return client


def test_staff_read_what_was_sent_until_it_is_sent_again(client, staff, sent, handler, booker):
    def read_by_staff():
        pages = [f"/review/{sent.pk}/", "/review/?tab=handler"]
        pages += ["/api/v1/applications/", f"/api/v1/applications/{sent.pk}/"]
        return " ".join(staff.get(page).text for page in pages)

    review.request_changes(actor=booker, application=sent, note="More, please")
    edit = f"/applications/{sent.pk}/edit/"
    for persona in ("Unsent thought", "Unsent rant"):
        client.post(
            edit, {"do": "autosave", "name": "Unsent", "persona": persona, "portrait": upload()}
        )
    sent.refresh_from_db()
    assert "Unsent rant" in client.get(edit).text
    assert "As first sent" in read_by_staff()
    assert "Unsent" not in read_by_staff()
    assert "/media/portraits/" not in read_by_staff()
    assert "/media/faces/" not in read_by_staff()

    applications.withdraw_application(actor=handler, application=sent)
    assert "Unsent" not in read_by_staff()
    applications.take_back_application(actor=handler, application=sent)
    applications.save_application(actor=handler, application=sent, fields=sheet_fields("Hopeful"))
    applications.submit_application(actor=handler, application=sent)
    assert "Unsent rant" in read_by_staff()


def test_a_declined_application_is_copied_whole_and_once(client, sent, booker):
    review.decline_application(actor=booker, application=sent, note="Not this time")
    for _ in range(2):
        tab = Tab(client, sent.get_absolute_url()).press("Copy it into a new application")
    assert tab["persona"] == "As first sent"
    tab.press("Send it in", hometown="Hull")
    copy, declined = Application.objects.all()
    assert (copy.state, copy.note, declined.state) == ("submitted", "", "declined")
    assert (copy.strategy, copy.portrait) == (declined.strategy, declined.portrait)

    review.decline_application(actor=booker, application=copy, note="Still no")
    again = ok(Api(sent.handler).post(f"applications/{sent.pk}/copy/"), 201)
    assert (again["state"], again["hometown"]) == ("draft", "")


def test_only_a_declined_application_is_copied_and_only_with_room(sent, handler, booker):
    assert failure(Api(handler).post(f"applications/{sent.pk}/copy/"))[0] == 422
    review.decline_application(actor=booker, application=sent, note="Not this time")
    for _ in range(applications.MAX_OPEN_APPLICATIONS):
        applications.save_application(actor=handler, application=None, fields={})
    with pytest.raises(Refusal, match="open applications"):
        applications.copy_application(actor=handler, application=sent)


def test_the_notice_of_one_that_was_taken_back_says_so(staff, sent, handler, booker):
    def follow():
        return staff.post(f"/notices/{Notice.objects.get(recipient=booker).pk}/open/", follow=True)

    applications.take_back_application(actor=handler, application=sent)
    assert "has taken this application back" in follow().text
    applications.delete_draft(actor=handler, application=sent)
    assert follow().status_code == 200


def test_staff_learn_nothing_of_a_draft_that_was_never_sent(staff, handler):
    draft = applications.save_application(actor=handler, application=None, fields={})
    assert staff.get(f"/review/{draft.pk}/").status_code == 404
