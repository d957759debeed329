from django.urls import reverse

from legion.core.models import Attempt
from legion.core.pictures import UPLOADS
from roster.applications.models import Application
from tests.roster.applications.conftest import typed
from tests.support.people import make_wrestler
from tests.support.pictures import upload


def test_portraits_and_pictures_share_one_allowance(client, handler):
    client.force_login(handler)
    bio = reverse("wrestler-bio", args=[make_wrestler("Ann", handler=handler).pk])
    for _ in range(UPLOADS.most - 2):
        UPLOADS.spend(str(handler.pk))
    assert client.post(bio, {"portrait": upload()}).status_code == 302
    client.post(reverse("picture-upload"), {"picture": upload(), "alt": "A belt"})
    assert handler.uploads.exists()

    refusal = "The limit is 40 pictures in 60 minutes."
    assert refusal in client.post(bio, {"portrait": upload()}).text
    assert refusal in client.post("/apply/", typed(portrait=upload())).text
    draft = Application.objects.get()
    assert (draft.name, bool(draft.portrait)) == (typed()["name"], False)


def test_a_refused_portrait_counts_once_and_keeps_its_cause(client, handler):
    client.force_login(handler)
    reply = client.post("/apply/", typed(do="save", portrait=upload(b"\0\0\0\x18ftypheic")))
    form = reply.context["form"]
    form.full_clean()  # as happens when another tab has saved meanwhile
    assert "HEIC" in form.errors["portrait"][0]
    assert Attempt.objects.count() == 1
