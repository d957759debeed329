import os
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from django.core.files.storage import default_storage
from django.test import Client
from django.urls import reverse
from PIL import Image

from legion.core.models import League
from legion.core.pictures import Picture
from matches.posters import drawing, files
from matches.posters.actions import change_poster
from matches.posters.billing import league_design, show_design
from matches.posters.designs import SMALL, TALL, WIDE, Bout, Figure, Prize, Side
from matches.posters.lettering import capitals, fitted
from matches.results.corrections import enter_written_result
from matches.shows import actions as shows
from matches.titles.actions import create_belt, crown, set_stakes
from matches.titles.models import Belt
from roster.wrestlers.masks.addresses import seed_of
from roster.wrestlers.models import Wrestler
from tests.backups.test_download import downloaded, pictures
from tests.matches.stories.exports.reading import rename
from tests.matches.stories.exports.test_previews import preview
from tests.matches.stories.looking import read
from tests.support.leagues import roll_now
from tests.support.pictures import picture_bytes, upload
from tests.support.tabs import Tab


@pytest.fixture(autouse=True)
def kept(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "media"
    return tmp_path / "drawn"


def addresses(show):
    own = [reverse(route, args=[show.pk]) for route in ("show-poster", "show-wide-poster")]
    return own + [reverse("match-graphic", args=[match.pk]) for match in show.matches.all()]


def size_of(content):
    return Image.open(BytesIO(content)).size


@pytest.mark.slow
def test_a_result_changes_nothing_even_when_the_belt_moves_before_its_second_match(client, fed):
    belt = create_belt(actor=fed.booker, name="World Title", size=1)
    crown(actor=fed.booker, belt=belt, holders=[fed["A1"]], reason="Moving in")
    bookings = [fed.booking(line_up, is_written=True) for line_up in ("A1 v B1", "A1 v B2")]
    show = fed.show(1, *bookings, until="announced")
    for match in show.matches.all():
        set_stakes(actor=fed.booker, match=match, belts=[belt])

    def seen():
        show.refresh_from_db()
        pages = [preview(client, one)["image"] for one in (show, *show.matches.all())]
        replies = [client.get(address) for address in addresses(show)]
        return pages, files.poster_of(show), [(one["ETag"], one.content) for one in replies]

    before = seen()
    for bout in show_design(show, TALL).bouts:
        assert bout.prizes == [Prize("World Title")]
        assert [side.figures[0].is_champion for side in bout.sides] == [True, False]
    shows.lock_show(actor=fed.booker, show=show)
    for match in show.matches.all():
        enter_written_result(actor=fed.booker, match=match, winning_sides=[1])
    assert seen() == before
    shows.publish_show(actor=fed.booker, show=show)
    assert "changes hands" in read(client, "show-export", show.pk, "markdown")
    assert seen() == before


def test_the_dice_change_nothing(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    before = show_design(show, TALL)
    shows.lock_show(actor=fed.booker, show=show)
    roll_now(actor=fed.booker, show=show)
    assert show_design(show, TALL) == before
    shows.publish_show(actor=fed.booker, show=show)
    assert show_design(show, TALL) == before


def test_a_drafts_pictures_are_for_staff_alone(client, fed):
    show = fed.show(1, "A1 v B1", until="draft")
    assert files.poster_of(show) is None
    change_poster(actor=fed.booker, show=show, picture=Picture(picture_bytes("WEBP")))
    assert "poster" not in read(client, "show", show.pk)
    client.force_login(fed.booker)
    for address in (*addresses(show), reverse("show-small-poster", args=[show.pk])):
        reply = client.get(address)
        assert reply["Cache-Control"] == "no-cache, private"
        assert Client().get(address, headers={"If-None-Match": reply["ETag"]}).status_code == 404


def test_a_picture_is_drawn_again_only_when_the_bill_changes(client, fed, kept):
    show = fed.show(1, "A1 v B1", until="announced")
    address = client.get(f"/api/v1/matches/{show.matches.get().pk}/").json()["graphic"]
    first = client.get(address)
    assert first["Content-Disposition"] == 'inline; filename="a1-vs-b1-graphic.jpg"'
    assert client.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 304
    [file] = kept.glob("*.jpg")
    file.write_bytes(b"as kept")
    assert client.get(address).content == b"as kept"
    file.unlink()
    assert client.get(address).content == first.content

    rename(fed["B1"], "Somebody Else")
    assert client.get(address, headers={"If-None-Match": first["ETag"]}).content not in (
        b"",
        first.content,
    )


def test_a_link_previews_address_follows_faces_belts_and_colours(client, fed):
    show = fed.show(1, "A1 v B1", until="announced")
    match, belt = show.matches.get(), create_belt(actor=fed.booker, name="World Title", size=1)
    seen = set()
    for change in [
        lambda: None,
        lambda: Wrestler.objects.filter(pk=fed["B1"].pk).update(portrait="portraits/abc.webp"),
        lambda: set_stakes(actor=fed.booker, match=match, belts=[belt]),
        lambda: Belt.objects.update(picture="emblems/abc.webp"),
        lambda: League(pk=1, main_colour="#ff00ff").save(),
    ]:
        change()
        seen |= {preview(client, page)["image"] for page in (show, match)}
    assert len(seen) == 10


def test_a_shows_page_has_its_poster_in_small(client, fed):
    show = fed.show(1, "A1 v B1", until="announced")
    small = reverse("show-small-poster", args=[show.pk])
    assert read(client, "show", show.pk).count(small) == 1
    assert size_of(client.get(small).content) == SMALL
    change_poster(
        actor=fed.booker, show=show, picture=Picture(picture_bytes("WEBP", size=(1350, 675)))
    )
    assert 'class="own-poster"' in read(client, "show", show.pk)
    assert size_of(client.get(small).content) == (360, 180)


def test_a_crowd_draws_once_and_old_files_go(kept, monkeypatch):
    drawn = []

    def draw(design):
        drawn.append(design)
        time.sleep(0.05)  # Lets the others catch up.
        return b"picture"

    monkeypatch.setattr(drawing, "draw", draw)
    monkeypatch.setattr(files, "MOST_KEPT", 2)
    design = league_design(League())
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(files.file_of, [design] * 6)) == {b"picture"}
    assert drawn == [design]
    os.utime(kept / f"{design.digest}.jpg", (0, 0))
    later = [replace(design, title=title) for title in "AB"]
    for one in later:
        files.file_of(one)
    assert {file.stem for file in kept.iterdir()} == {one.digest for one in later}


def test_staff_upload_a_poster_and_take_it_down(client, fed, django_capture_on_commit_callbacks):
    show = fed.show(1, "A1 v B1", until="announced")
    address = client.get(f"/api/v1/shows/{show.pk}/").json()["poster"]
    client.force_login(fed.booker)
    form = reverse("show-poster-upload", args=[show.pk])
    assert "Choose a picture" in client.post(form).text
    assert client.post(form, {"poster": upload(b"no picture")}).context["form"].errors["poster"]
    Tab(client, form).press("Save", poster=upload(picture_bytes(size=(900, 2700))))
    assert size_of(Client().get(address).content) == (450, 1350)
    assert size_of(Client().get(preview(client, show)["image"]).content) == WIDE

    show.refresh_from_db()
    with django_capture_on_commit_callbacks(execute=True):
        Tab(client, form).press("Save", remove=True)
    assert not default_storage.exists(show.poster.name)
    assert size_of(Client().get(address).content) == TALL


def test_an_upload_is_backed_up_and_a_lost_one_gives_way(client, commissioner, fed):
    show = fed.show(1, "A1 v B1", until="announced")
    drawn = show_design(show, TALL)
    change_poster(actor=fed.booker, show=show, picture=Picture(picture_bytes("WEBP")))
    assert show_design(show, TALL) != drawn
    assert list(pictures(downloaded(client, commissioner))) == [f"media/{show.poster}"]
    default_storage.delete(show.poster.name)
    assert show_design(show, TALL) == drawn


def test_forum_copies_carry_the_pictures_once_the_league_has_an_address(client, fed):
    show = fed.show(1, "A1 v B1")
    assert "[img]" not in read(client, "show-export", show.pk, "bbcode")
    League(pk=1, address="https://fed.example").save()
    poster, _, graphic = (f"https://fed.example{address}" for address in addresses(show))
    assert f"![The poster]({poster})" in read(client, "card-export", show.pk, "markdown")
    whole = read(client, "show-export", show.pk, "bbcode")
    assert f"[img]{poster}[/img]" in whole
    assert f"[img]{graphic}[/img]" in whole


@pytest.mark.parametrize(
    ("name", "lettered"),
    [
        ("El Nin\u0303o", "EL NIÑO"),
        ("Łukasz Żółć", "ŁUKASZ ŻÓŁĆ"),
        ("Иван", "ИВАН"),
        ("タイガー 🔥\u200d", "TAIGA"),
    ],
)
def test_every_letter_is_one_that_the_font_has(name, lettered):
    font, lines = fitted(name, 1000, 100, 40)
    assert lines == [lettered] == [capitals(name)]
    box = bytes(font.getmask("虎"))
    assert all(bytes(font.getmask(letter)) != box for letter in lettered)


@pytest.mark.parametrize("text", ["W" * 100, "A long name " * 30, "", "Short"])
def test_words_stay_in_their_place(text):
    font, lines = fitted(text, 200, 40, 60)
    assert all(font.getlength(line) <= 200 for line in lines)
    assert font.size * len(lines) <= 40
    assert "".join(lines)[:5] == text[:5].upper()


@pytest.mark.slow
@pytest.mark.parametrize("shape", [[1, 1], [4, 4], [1, 5], [2, 2, 2, 2], [1] * 40])
def test_any_line_up_makes_a_small_picture(shape):
    sides = [Side("🔥", [Figure(seed_of("A"), "gone.webp", True)] * many) for many in shape]
    bout = Bout("W" * 200, "Cage", sides, [Prize("Belt", "gone.webp")] * 3, len(shape) > 4)
    design = replace(league_design(League(name="🔥")), title="Night", bouts=[bout] * 3)
    for size in (TALL, WIDE):
        content = drawing.draw(replace(design, size=size))
        assert size_of(content) == size
        assert len(content) < 400_000
