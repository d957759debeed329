"""The pictures of belts and teams."""

from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from league.draft.lineups import set_team_picture
from legion.core.pictures import Picture
from legion.core.refusals import NotAllowed
from matches.titles.actions import create_belt, set_stakes
from tests.matches.stories.looking import read
from tests.support.pictures import picture_bytes, upload
from tests.support.tabs import Tab


def test_a_belts_picture_stays_clear_and_can_be_removed(
    fed, client, django_capture_on_commit_callbacks
):
    belt = create_belt(actor=fed.booker, name="World Title", size=1)
    match = fed.show(1, "A1 v B1", until="announced").matches.get()
    set_stakes(actor=fed.booker, match=match, belts=[belt])
    client.force_login(fed.booker)
    form, api = (reverse(name, args=[belt.pk]) for name in ("title-picture", "api-title"))
    assert not Tab(client, form).press("Save").moved_on
    clear = picture_bytes("PNG", (1280, 640), "RGBA", (200, 0, 0, 0))
    Tab(client, form).press("Save", picture=upload(clear))
    address = client.get(api).json()["picture"]
    stored = Image.open(BytesIO(client.get(address).content))
    assert (stored.size, stored.getpixel((9, 9))[3]) == ((640, 320), 0)
    for page in [("title", belt.pk), ("titles",), ("match", match.pk), ("show", match.show_id)]:
        assert address in read(client, *page), page

    with django_capture_on_commit_callbacks(execute=True):
        Tab(client, form).press("Save", remove=True)
    assert client.get(api).json()["picture"] is None
    assert client.get(address).status_code == 404


def test_a_captain_gives_the_team_a_picture(fed, client):
    team, picture = fed.teams["A"], Picture(picture_bytes("WEBP"))
    with pytest.raises(NotAllowed):
        set_team_picture(actor=fed["B1"].handler, team=team, picture=picture)
    set_team_picture(actor=fed["A1"].handler, team=team, picture=picture)
    address = client.get(reverse("api-team", args=[team.pk])).json()["picture"]
    assert client.get(address).content == picture.content
    assert address in read(client, "team", team.pk)
    assert address in read(client, "standings")
