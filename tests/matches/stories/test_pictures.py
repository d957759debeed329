from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse

from legion.core.models import LogEntry
from legion.core.pictures import UPLOADS
from legion.core.refusals import NotAllowed, Refusal, TooOften
from matches.stories import pictures
from matches.stories.models import Upload
from matches.stories.prose import to_html
from roster.accounts.actions import trust
from tests.support.people import make_handler
from tests.support.pictures import picture_bytes, upload
from tests.support.queries import queries_for
from tests.support.stories import write


def keep(handler, width=80):
    file = upload(picture_bytes(size=(width, 60)))
    return pictures.upload_picture(actor=handler, file=file, alt="A poster")


def send(client, file):
    data = {"picture": file, "alt": 'Zoë "O\'Dea" <3 [b]'}
    return client.post(reverse("picture-upload"), data, headers={"X-Requested-With": "fetch"})


def test_an_upload_gives_markdown_that_shows_it_once_however_often_it_is_sent(client, handler):
    trust(handler)
    client.force_login(handler)
    reply = send(client, upload()).json()
    assert send(client, upload()).json() == reply
    assert f'src="{reply["url"]}"' in to_html(reply["markdown"])
    assert Upload.objects.get().get_absolute_url() in client.get(reverse("picture-upload")).text
    archive = ZipFile(BytesIO(client.get(reverse("download-data")).getvalue()))
    assert Upload.objects.get().path in archive.namelist()
    client.logout()
    served = client.get(reply["url"])
    assert (served["Content-Type"], served["X-Content-Type-Options"]) == ("image/webp", "nosniff")


def test_a_file_that_is_no_picture_is_refused(client, handler):
    client.force_login(handler)
    reply = send(client, upload(b"<svg/>"))
    assert reply.status_code == 400
    assert "isn't a JPEG" in reply.json()["error"]


def test_there_is_a_quota_and_a_rate_limit(handler):
    keep(handler)
    Upload.objects.update(size=pictures.QUOTA_MEGABYTES * 2**20)
    with pytest.raises(Refusal, match="over 100 MB"):
        keep(handler, 81)
    for _ in range(UPLOADS.most - 2):
        UPLOADS.spend(str(handler.pk))
    with pytest.raises(TooOften):
        keep(handler)


def test_staff_remove_a_picture_on_the_record(
    client, handler, booker, django_capture_on_commit_callbacks
):
    kept = keep(handler)
    with pytest.raises(NotAllowed):
        pictures.remove_picture(actor=make_handler("other"), upload=kept, reason="Mine now")
    with django_capture_on_commit_callbacks(execute=True):
        pictures.remove_picture(actor=booker, upload=kept, reason="Not ours to use")
    assert LogEntry.objects.get(reason="Not ours to use").actor == booker
    assert "Not ours to use" in handler.notices.get().body
    assert not default_storage.exists(kept.path)
    assert client.get(kept.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("route", ["picture-upload", "pictures"])
def test_more_pictures_take_no_more_queries(client, booker, route):
    client.force_login(booker)
    client.get(reverse(route))
    counts = []
    for width in range(80, 83):
        keep(booker, width)
        counts.append(len(queries_for(client, reverse(route))))
    assert len(set(counts)) == 1


def test_a_picture_in_a_league_page_is_public_and_in_the_download(client, booker, handler):
    shown, unused = keep(booker), keep(booker, width=90)
    write(booker, shown.markdown, kind="page")
    assert client.get(shown.get_absolute_url()).status_code == 200
    # A viewer who may list neither is given only what is in print.
    uploads = Upload.objects.filter(pk__in=[shown.pk, unused.pk])
    assert list(pictures.visible_or_in_print(uploads, handler)) == [shown]
