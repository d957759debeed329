import pytest
from django.core.files.storage import default_storage
from django.test import Client

from roster.applications.models import Application
from roster.applications.review import approve_application
from roster.wrestlers.editing import edit_bio
from tests.roster.applications.conftest import typed
from tests.support.people import make_wrestler
from tests.support.pictures import upload


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_a_portrait_outlasts_other_errors_and_is_public_only_once_approved(client, booker):
    client.post("/apply/", typed(finisher="", portrait=upload()))
    client.post("/apply/", typed())
    application = Application.objects.get()
    address = application.portrait.url
    assert "private" in client.get(address)["Cache-Control"]
    assert Client().get(address).status_code == 404
    approve_application(actor=booker, application=application)
    reply = Client().get(address)
    assert reply["Content-Type"] == "image/webp"
    assert "immutable" in reply["Cache-Control"]


def test_a_file_that_is_no_picture_stops_the_submission_but_not_the_draft(client):
    reply = client.post("/apply/", typed(portrait=upload(b"hello")))
    assert list(reply.context["form"].errors) == ["portrait"]
    assert Application.objects.get().state == "draft"


def test_files_go_when_they_are_replaced_or_their_draft_is_deleted(client, committing):
    paths = []
    with committing():
        for _ in range(2):
            client.post("/apply/", typed(do="save", portrait=upload()))
            paths.append(Application.objects.get().portrait.name)
    assert [default_storage.exists(path) for path in paths] == [False, True]
    with committing():
        client.post(f"{Application.objects.get().get_absolute_url()}delete/")
    assert not default_storage.exists(paths[1])


def test_a_shared_file_stays_while_either_uses_it(client, handler, booker, committing):
    client.post("/apply/", typed(portrait=upload()))
    application = Application.objects.get()
    wrestler = approve_application(actor=booker, application=application)
    with committing():
        edit_bio(actor=handler, wrestler=wrestler, fields={}, remove_portrait=True)
    assert not wrestler.portrait
    assert default_storage.exists(application.portrait.name)


def test_a_bio_form_that_comes_back_still_holds_the_new_picture(client, handler):
    wrestler = make_wrestler("Mine", handler)
    address = f"/wrestlers/{wrestler.pk}/bio/"
    reply = client.post(address, {"height": "x" * 201, "portrait": upload()})
    kept = reply.context["form"].kept_portrait
    assert kept in reply.text
    assert "Choose it again" in client.post(address, {"kept_portrait": f"A{kept}"}).text
    client.post(address, {"kept_portrait": kept})
    wrestler.refresh_from_db()
    assert default_storage.exists(wrestler.portrait.name)
