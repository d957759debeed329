"""A picture in a bio is public when the bio is."""

from io import BytesIO

import pytest
from django.test import Client
from django.utils import timezone

from matches.stories.models import Piece, Upload
from matches.stories.pictures import upload_picture, visible_or_in_print
from roster.accounts.bans import bar_account
from roster.applications.actions import save_application, submit_application
from roster.applications.review import approve_application, request_changes, undo_approval
from tests.support.people import make_handler, make_wrestler, sheet_fields
from tests.support.pictures import picture_bytes


def applied_with_a_picture(handler):
    upload = upload_picture(actor=handler, file=BytesIO(picture_bytes()), alt="A lamp")
    fields = sheet_fields("Ann") | {"entrance": upload.markdown}
    application = save_application(actor=handler, application=None, fields=fields)
    return submit_application(actor=handler, application=application), upload


def is_served(upload, viewer=None):
    client = Client()
    if viewer:
        client.force_login(viewer)
    return client.get(upload.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("is_newcomer", [True, False])
def test_it_is_the_applicants_and_staffs_until_approval(handler, booker, is_newcomer):
    if not is_newcomer:
        make_wrestler("Veteran", handler)
    application, upload = applied_with_a_picture(handler)
    viewers = (handler, booker, make_handler("rival"), None)
    assert [is_served(upload, viewer) for viewer in viewers] == [True, True, False, False]
    ann = approve_application(actor=booker, application=application)
    assert f'src="{upload.get_absolute_url()}"' in Client().get(ann.get_absolute_url()).text
    assert is_served(upload)
    undo_approval(actor=booker, application=application, reason="Too soon")
    assert not is_served(upload)
    approve_application(actor=booker, application=application)
    assert is_served(upload)
    bar_account(actor=booker, handler=handler, reason="Abuse", hide_writing=True)
    assert not is_served(upload)


def test_one_that_is_only_in_what_staff_were_sent_is_still_private(handler, booker):
    make_wrestler("Veteran", handler)
    application, upload = applied_with_a_picture(handler)
    request_changes(actor=booker, application=application, note="Less lamp")
    save_application(actor=handler, application=application, fields={"entrance": ""})
    assert (is_served(upload), is_served(upload, booker)) == (False, True)


def test_an_application_takes_no_picture_from_other_writing(handler, booker):
    make_wrestler("Veteran", handler)
    _, printed = applied_with_a_picture(handler)
    Piece.objects.create(started_by=handler, handed_in_at=timezone.now(), body=printed.markdown)
    theirs = upload_picture(actor=booker, file=BytesIO(picture_bytes()), alt="A belt")
    save_application(actor=handler, application=None, fields={"persona": theirs.markdown})
    assert is_served(printed)
    assert is_served(theirs)


def test_a_download_has_it_though_its_uploader_is_writing_under_seal(fed, commissioner):
    _, upload = applied_with_a_picture(fed["A1"].handler)
    fed.show(1, fed.booking("A1 v B1", is_written=True), until="announced")
    assert not Upload.objects.visible_to(commissioner)
    assert list(visible_or_in_print(Upload.objects.all(), commissioner)) == [upload]
