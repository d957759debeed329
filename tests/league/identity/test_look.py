import re
from io import BytesIO

import pytest
from django.core.files.storage import default_storage
from django.test import Client
from PIL import Image

from legion.core.middleware import POLICY
from legion.core.models import League, LogEntry
from legion.core.pictures import Picture
from legion.core.refusals import NotAllowed, Refusal
from tests.league.identity.looks import restyle
from tests.support.pictures import picture_bytes, upload
from tests.support.stories import write
from tests.support.tabs import Tab


@pytest.fixture
def tab(client, commissioner):
    League(pk=1, name="Ringside").save()
    client.force_login(commissioner)
    return Tab(client, "/look/")


def address_after(start, page):
    return re.search(f'{start}([^"]+)"', page)[1]


def test_the_site_wears_what_is_saved(tab):
    assert "colours.css" not in Client().get("/").text
    links = "Discord: https://chat.example/a?b&c\n\nOld <forum> http://forum.example"
    tab.press("Save", tagline="Loud & <live>", initials="R<W", main_colour="#1457C0", links=links)
    assert LogEntry.objects.first().summary.endswith("tagline, initials, main colour & links")

    home = Client().get("/")
    assert "<h1>Ringside</h1>" in home.text
    assert 'og:description" content="Loud &amp; &lt;live&gt;"' in home.text
    assert '<a href="https://chat.example/a?b&amp;c">Discord</a>' in home.text
    assert '<a href="http://forum.example">Old &lt;forum&gt;</a>' in home.text
    assert home["Content-Security-Policy"] == POLICY
    assert ">R&lt;W</text>" in Client().get(address_after('rel="icon" href="', home.text)).text

    address = "/look/colours" + address_after("/look/colours", home.text)
    colours = Client().get(address)
    assert "--main: #1457c0;" in colours.text
    assert "immutable" in colours["Cache-Control"]
    tab.press("Save", main_colour="#146132")
    assert address not in Client().get("/").text
    assert Client().get(address)["Cache-Control"] == "no-store"
    assert [link["label"] for link in League.current().links] == ["Discord", "Old <forum>"]


def test_pictures_are_shown_kept_and_removed(tab, django_capture_on_commit_callbacks):
    tab.press("Save", logo=upload(), banner=upload(picture_bytes(size=(2000, 1500))))
    tab.press("Save", tagline="Still here")
    league, home = League.current(), Client().get("/").text
    assert address_after('rel="icon" href="', home) == league.logo.url
    assert address_after('og:image" content="http://testserver', home) == league.logo.url
    banner = Client().get(address_after('class="league-banner" src="', home))
    assert Image.open(BytesIO(banner.content)).size == (1600, 320)

    with django_capture_on_commit_callbacks(execute=True):
        tab.press("Save", remove_logo=True)
    assert Client().get(league.logo.url).status_code == 404
    assert not default_storage.exists(league.logo.name)
    home = Client().get("/").text
    assert address_after('og:image" content="http://testserver', home) == league.banner.url


def test_a_bad_picture_saves_nothing_and_keeps_what_was_typed(tab):
    tab.press("Save", tagline="Kept", logo=upload(b"not a picture"))
    assert "JPEG, PNG, WebP, GIF, HEIC or AVIF picture" in tab.text
    assert (tab["tagline"], League.current().tagline) == ("Kept", "")


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("main_colour", "red"),
        ("accent_colour", "#123456;}"),
        ("initials", "ABCDEF"),
        ("initials", "A\x01"),
        ("tagline", "x" * 121),
        ("links", "Forum javascript:alert(1)"),
        ("links", "Forum forum.example"),
        ("links", "https://forum.example"),
        ("links", f"{'x' * 31} https://forum.example"),
        ("links", f"Forum https://forum.example/{'x' * 300}"),
        ("links", "Forum https://forum.example\n" * 7),
    ],
    ids=lambda value: value[:24],
)
def test_a_refusal_names_its_field(commissioner, field, typed):
    logo = Picture(picture_bytes("WEBP"))
    with pytest.raises(Refusal) as refused:
        restyle(commissioner, pictures={"logo": logo}, **{field: typed})
    assert refused.value.field == field
    assert not League.current().logo


def test_a_booker_cannot_change_the_look(booker):
    with pytest.raises(NotAllowed):
        restyle(booker, tagline="Mine")


def test_the_api_says_who_the_league_is(client, commissioner):
    plain = {"name": "Legion", "tagline": "", "logo": None, "pages": []}
    assert client.get("/api/v1/league/").json() == plain
    restyle(commissioner, tagline="Loud", pictures={"logo": Picture(picture_bytes("WEBP"))})
    page = write(commissioner, kind="page", title="Welcome")
    write(commissioner, kind="page", title="Unfinished", hand_in=False)
    client.force_login(commissioner)
    about = client.get("/api/v1/league/").json()
    assert about["tagline"] == "Loud"
    assert about["pages"] == [{"title": "Welcome", "url": page.get_absolute_url()}]
    assert Client().get(about["logo"])["Content-Type"] == "image/webp"
