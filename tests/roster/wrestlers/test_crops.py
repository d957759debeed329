from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from legion.core.refusals import Refusal
from roster.wrestlers.crops import SIDE, Crop, crop_of
from roster.wrestlers.editing import crop_portrait
from roster.wrestlers.models import Wrestler
from roster.wrestlers.portraits import change_portrait, checked_portrait
from tests.support.pictures import upload

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def star(fed, client):
    """Their portrait is red, but for a blue square at the bottom right."""
    picture, file = Image.new("RGB", (300, 200), RED), BytesIO()
    picture.paste(BLUE, (200, 100, 300, 200))
    picture.save(file, "PNG")
    change_portrait(fed["A1"], checked_portrait(upload(file.getvalue())))
    client.force_login(fed["A1"].handler)
    return fed["A1"]


def send(client, star, **typed):
    sliders = {"portrait": star.portrait.name, "zoom": 200, "across": 100, "down": 100}
    reply = client.post(reverse("wrestler-crop", args=[star.pk]), sliders | typed)
    star.refresh_from_db()
    return reply


def middle_of_face(client, star):
    with Image.open(BytesIO(client.get(star.face_url).content)) as face:
        assert face.size == (SIDE, SIDE)
        return pytest.approx(face.getpixel((SIDE // 2, SIDE // 2)), abs=12)


def test_a_handler_goes_on_to_crop_a_new_portrait(client, fed, star):
    def save(**more):
        bio = reverse("wrestler-bio", args=[star.pk])
        return client.post(bio, {"name": "A1", "alignment": "face", "reason": "So."} | more).url

    def photo():
        return upload(client.get(Wrestler.objects.get(pk=star.pk).portrait.url).content)

    assert save() == star.get_absolute_url()
    assert save(portrait=photo()) == reverse("wrestler-crop", args=[star.pk])
    client.force_login(fed.booker)
    assert save(portrait=photo()) == star.get_absolute_url()


def test_a_crop_is_served_at_a_new_address_and_loses_nothing(client, star):
    old_address, whole = star.face_url, client.get(star.portrait.url).content
    assert middle_of_face(client, star) == RED
    assert send(client, star).status_code == 302
    assert middle_of_face(client, star) == BLUE
    assert client.get(old_address).status_code == 404
    assert client.get(star.portrait.url).content == whole
    send(client, star, across=0)
    assert middle_of_face(client, star) == RED


def test_a_preview_needs_no_script_and_saves_nothing(client, star):
    assert 'viewBox="200.00 100.00 100.00 100.00"' in send(client, star, do="preview").text
    assert crop_of(star.portrait.name) == Crop()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"zoom": 0}, "100"), ({"down": "x"}, "number"), ({"portrait": "old.webp"}, "changed")],
)
def test_a_bad_or_stale_crop_is_refused(client, star, typed, cause):
    assert cause in str(send(client, star, **typed).context["form"].errors)
    assert crop_of(star.portrait.name) == Crop()


def test_the_action_keeps_a_crop_inside_the_picture(star):
    with pytest.raises(Refusal, match="100"):
        crop_portrait(
            actor=star.handler, wrestler=star, crop=Crop(across=101), seen=star.portrait.name
        )
