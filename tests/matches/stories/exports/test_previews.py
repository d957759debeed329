import re
from html import unescape
from io import BytesIO

from django.urls import reverse
from PIL import Image

from matches.shows.actions import publish_show
from matches.stories.models import Feud
from matches.titles.models import Belt
from roster.wrestlers.models import Wrestler
from tests.matches.stories.exports.reading import ODD, rename
from tests.support.stories import write


def preview(client, page):
    html = client.get(page if isinstance(page, str) else page.get_absolute_url()).text
    tags = re.findall(r'<meta \w+="(?:og|twitter):([\w:]+)" content="([^"]*)">', html)
    return {name: unescape(content) for name, content in tags}


def test_each_kind_of_page_says_what_it_is(client, fed):
    rename(fed["A1"], ODD)
    show = fed.show(1, "A1 v B1")
    feud = Feud.objects.create(name="Bad blood", synopsis="B1 lost", started_by=fed.booker)
    feud.characters.set([fed["B1"], fed["B2"]])
    belt = Belt.objects.create(name="The Strap", name_key="the strap", size=2)
    for page, title, description in [
        (show, str(show), f"Season 1. Main event: {ODD} vs. B1. Out now."),
        (show.matches.get(), f"{ODD} vs. B1", f"{show}. {show.matches.get().get_type_display()}."),
        (write(fed["B1"].handler, "Hear *me*!"), "Promo: A word", "By b1. Hear me!"),
        (fed["A1"], ODD, f"Wrestler. Finisher: {fed['A1'].finisher}."),
        (fed.teams["B"], "Team B", "A team in Season 1. B1 & B2."),
        (feud, "Bad blood", "A feud with B1 & B2."),
        (belt, "The Strap", "A tag team title, and everyone who has held it."),
        ("/standings/", "The race for the Dunn Cup", "The teams' table, week by week."),
    ]:
        tags = preview(client, page)
        assert (tags["title"], tags["description"]) == (title, description)
        assert tags["url"].startswith("http://testserver/")


def test_staff_get_no_more_in_a_preview_than_anyone(client, fed):
    draft, rolled = fed.show(1, "A1 v B1", until="draft"), fed.show(2, "A2 v B2", until="rolled")
    story = write(fed.booker, "A2 wins.", title="A2 wins", match=rolled.matches.get())
    pages = [draft, draft.matches.get(), rolled, rolled.matches.get(), story]
    public = [preview(client, page) for page in pages]
    client.force_login(fed.booker)
    assert [preview(client, page) for page in pages] == public
    publish_show(actor=fed.booker, show=rolled)
    assert preview(client, story)["title"] == "Match story: A2 vs. B2"
    assert "wins" not in str(preview(client, story))


def test_the_picture_is_a_poster_a_face_or_the_leagues_name(client, fed):
    draft, show = fed.show(1, "A1 v B1", until="draft"), fed.show(2, "A2 v B2", until="announced")
    for page, name in [
        ("/", "look/preview"),
        (draft, "look/preview"),
        (show, f"shows/{show.pk}/preview"),
        (match := show.matches.get(), f"matches/{match.pk}/graphic"),
    ]:
        address = preview(client, page)["image"]
        assert address.startswith(f"http://testserver/{name}.jpg?v=")
        with Image.open(BytesIO(client.get(address).content)) as image:
            assert (image.format, image.size) == ("JPEG", (1200, 630))
    assert preview(client, fed["A1"])["image"].startswith("http://testserver/media/masks/")
    Wrestler.objects.filter(pk=fed["A1"].pk).update(portrait="portraits/abc.webp")
    tags = preview(client, fed["A1"])
    assert tags["image"] == "http://testserver/media/faces/abc.webp"
    assert tags["card"] == "summary"


def test_a_secret_address_is_not_repeated(client, db):
    tags = preview(client, reverse("signup") + "a-secret/")
    assert tags["title"] == "Legion"
    assert "a-secret" not in str(tags)
