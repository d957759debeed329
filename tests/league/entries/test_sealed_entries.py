"""Ways round the seal on an entry that staff might try."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils import timezone

from league.entries.actions import close_entries, save_entry
from league.entries.models import WrittenEntry
from legion.core.models import LogEntry
from legion.core.refusals import Refusal
from matches.results.corrections import enter_ruling
from matches.shows.actions import lock_show, publish_show, roll_show, set_times, unlock_show
from matches.shows.models import Show
from matches.stories.pictures import upload_picture
from roster.wrestlers.careers import hand_over
from tests.league.playing import book_zenith
from tests.support.api import Api, failure, ok
from tests.support.pictures import upload
from tests.wording import Says, lines_of

TEXT = "A sealed masterpiece"


@pytest.fixture
def match(fed):
    return book_zenith(fed, 6)


def enter(fed, match, text=TEXT):
    save_entry(actor=fed["A1"].handler, match=match, wrestler=fed["A1"], text=text)


def in_days(days):
    return timezone.now() + timedelta(days=days)


def move_deadline(fed, match, to, reason="Why not"):
    sheets = Show.objects.get(pk=match.show_id).sheet_deadline
    times = {"sheet_deadline": sheets, "writing_deadline": to, "publish_at": None}
    set_times(actor=fed.booker, show=match.show, rolls_on_lock=False, reason=reason, **times)


def let_deadlines_pass():
    Show.objects.update(sheet_deadline=in_days(-2), writing_deadline=in_days(-1))


@pytest.mark.parametrize("taker", ["booker", "handler"])
def test_a_new_handler_can_write_an_entry_but_not_read_the_first(
    fed, match, client, request, taker
):
    enter(fed, match)
    taker = fed.booker if taker == "booker" else request.getfixturevalue(taker)
    hand_over(actor=fed.booker, wrestler=fed["A1"], to=taker, reason="A peek")
    client.force_login(taker)
    write = reverse("entry-write", args=[match.pk, fed["A1"].pk])
    assert Says("earlier handler", "entry") in lines_of(client.get(write).text)
    for url in (write, reverse("entries", args=[match.pk]), match.show.get_absolute_url()):
        assert TEXT not in client.get(url).text
    assert client.post(write, {"text": "My own", "seen": 0}).status_code == 302
    assert WrittenEntry.objects.visible_to(taker).get().text == "My own"


def test_the_writing_deadline_cant_be_put_in_the_past(fed, match):
    with pytest.raises(Refusal, match="has passed"):
        move_deadline(fed, match, in_days(-1))


def is_out_in_the_open(fed, reason):
    logged = LogEntry.objects.visible_to(AnonymousUser()).filter(reason=reason)
    told = [fed[name].handler.notices.filter(body=reason).count() for name in ("A1", "B1")]
    return logged.count() == 1 and told == [1, 1]


@pytest.mark.parametrize(("old", "new"), [(None, 1), (3, 1), (3, None)])
def test_shortening_the_seal_needs_a_reason_and_is_public_at_once(fed, match, old, new):
    move_deadline(fed, match, old and in_days(old), reason="")
    enter(fed, match)
    with pytest.raises(Refusal, match="reason is needed"):
        move_deadline(fed, match, new and in_days(new), reason="")
    move_deadline(fed, match, new and in_days(new), reason="A peek")
    assert is_out_in_the_open(fed, "A peek")


def test_closing_before_the_deadline_needs_a_reason_and_is_public_at_once(fed, match, client):
    move_deadline(fed, match, in_days(3))
    enter(fed, match)
    client.force_login(fed.booker)
    assert client.post(reverse("entries-close", args=[match.pk])).context["form"].errors
    api, path = Api(fed.booker), f"matches/{match.pk}/entries/close/"
    assert failure(api.post(path))[2] == ["reason"]
    assert not WrittenEntry.objects.visible_to(fed.booker).exists()
    assert ok(api.post(path, {"reason": "A peek"}))["entries_closed"]
    assert is_out_in_the_open(fed, "A peek")


def test_locking_rolling_and_ruling_open_nothing_and_publishing_waits(fed, match):
    move_deadline(fed, match, in_days(3))
    enter(fed, match)
    roll_show(actor=fed.booker, show=match.show)
    enter_ruling(actor=fed.booker, match=match, by="no-contest", reason="A peek")
    with pytest.raises(Refusal, match="still sealed"):
        publish_show(actor=fed.booker, show=match.show)
    assert not WrittenEntry.objects.visible_to(fed.booker).exists()
    close_entries(actor=fed.booker, match=match, reason="It is off")
    publish_show(actor=fed.booker, show=match.show)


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
