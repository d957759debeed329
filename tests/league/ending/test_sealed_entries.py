"""Ways round the seal on an entry that staff might try."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from league.departures import hand_over
from league.entries import close_entries, save_entry
from league.models.ending import WrittenEntry
from legion.core.refusals import Refusal
from matches.models import Show
from matches.shows import lock_show, set_times, unlock_show
from matches.stories.pictures import upload_picture
from tests.league.ending.playing import book_zenith
from tests.support.pictures import upload

TEXT = "A sealed masterpiece"


@pytest.fixture
def match(fed):
    return book_zenith(fed, 6)


def enter(fed, match, text=TEXT):
    save_entry(actor=fed["A1"].handler, match=match, wrestler=fed["A1"], text=text)


def in_days(days):
    return timezone.now() + timedelta(days=days)


def move_deadline(fed, match, to):
    times = {"sheet_deadline": None, "writing_deadline": to, "publish_at": None}
    set_times(actor=fed.booker, show=match.show, rolls_on_lock=False, reason="Why not", **times)


def let_deadlines_pass():
    Show.objects.update(sheet_deadline=in_days(-2), writing_deadline=in_days(-1))


@pytest.mark.parametrize("taker", ["booker", "handler"])
def test_a_new_handler_can_replace_an_entry_but_not_read_it(fed, match, client, request, taker):
    enter(fed, match)
    taker = fed.booker if taker == "booker" else request.getfixturevalue(taker)
    hand_over(actor=fed.booker, wrestler=fed["A1"], to=taker, reason="A peek")
    client.force_login(taker)
    write = reverse("entry-write", args=[match.pk, fed["A1"].pk])
    assert "An earlier handler wrote an entry" in client.get(write).text
    for url in (write, reverse("entries", args=[match.pk]), match.show.get_absolute_url()):
        assert TEXT not in client.get(url).text
    assert client.post(write, {"text": "My own", "seen": 0}).status_code == 302
    assert WrittenEntry.objects.visible_to(taker).get().text == "My own"


def test_the_writing_deadline_cant_be_put_in_the_past(fed, match):
    with pytest.raises(Refusal, match="has passed"):
        move_deadline(fed, match, in_days(-1))


@pytest.mark.parametrize("way", ["later", "none", "unlocking"])
def test_entries_that_staff_could_read_never_open_again(fed, match, way):
    enter(fed, match)
    let_deadlines_pass()
    if way == "unlocking":
        lock_show(actor=fed.booker, show=match.show)
        unlock_show(actor=fed.booker, show=match.show, reason="Late", sheet_deadline=in_days(3))
    else:
        move_deadline(fed, match, in_days(3) if way == "later" else None)
    with pytest.raises(Refusal, match="Entries have closed"):
        enter(fed, match, "Better, now that I have read the rest")


def test_an_extension_does_open_entries_if_there_was_nothing_to_read(fed, match):
    let_deadlines_pass()
    move_deadline(fed, match, in_days(1))
    enter(fed, match)
    move_deadline(fed, match, in_days(2))
    enter(fed, match, "A second draft")
    assert not WrittenEntry.objects.visible_to(fed.booker).exists()


def test_an_entrants_pictures_are_off_the_staff_list_until_entries_close(
    fed, match, client, handler
):
    def listed():
        page = client.get(reverse("pictures")).text
        return [picture.key in page for picture in (entrants, outsiders)]

    client.force_login(fed.booker)
    entrants, outsiders = (
        upload_picture(actor=who, file=upload(), alt="A poster")
        for who in (fed["A1"].handler, handler)
    )
    assert listed() == [False, True]
    enter(fed, match, entrants.markdown)
    hand_over(actor=fed.booker, wrestler=fed["A1"], to=None, reason="A peek")
    assert listed() == [False, True]
    close_entries(actor=fed.booker, match=match)
    assert listed() == [True, True]
