"""An entry keeps its earlier drafts, and stays its author's whatever becomes of the match."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from league.entries.actions import close_entries, name_winners, save_entry
from league.entries.models import EntryRevision, WrittenEntry
from legion.core.refusals import Refusal
from legion.ops.backups.download import download_backup
from matches.shows.actions import announce_show, publish_show
from matches.shows.card import add_match, change_match, remove_match, set_card
from matches.shows.schedule import add_special, remove_special
from roster.accounts.actions import close_account
from roster.applications.review import remove_wrestler
from roster.wrestlers.careers import hand_over
from tests.league.playing import book_zenith
from tests.support.api import Api, ok
from tests.support.leagues import roll_now

LONG = "A sealed masterpiece. " * 400 + "The end."
SIGN = "sealed masterpiece"


@pytest.fixture
def match(fed):
    return book_zenith(fed, 6)


@pytest.fixture
def author(fed):
    return fed["A1"].handler


def enter(fed, match, text=LONG):
    return save_entry(actor=fed["A1"].handler, match=match, wrestler=fed["A1"], text=text)


def autosave(client, fed, match, text):
    url = reverse("entry-write", args=[match.pk, fed["A1"].pk])
    sent = {"text": text, "seen": client.get(url).context["form"]["seen"].value()}
    assert "revision" in client.post(url, sent, headers={"X-Requested-With": "fetch"}).json()


def unpacked(file):
    with ZipFile(file) as archive:
        return "".join(archive.read(name).decode(errors="replace") for name in archive.namelist())


def own_data(client):
    return unpacked(BytesIO(client.get(reverse("download-data")).getvalue()))


def test_an_autosave_that_wipes_an_entry_can_be_undone(fed, match, client, author):
    client.force_login(author)
    for text in (LONG[:-8], LONG, "Hello there"):
        autosave(client, fed, match, text)
    entry = WrittenEntry.objects.get()
    wiped, whole = entry.revisions.all()
    assert (wiped.text, whole.text) == ("Hello there", LONG)
    assert whole.get_absolute_url() in client.get(entry.get_absolute_url()).text
    assert "Restore this" in client.get(whole.get_absolute_url()).text
    restore = reverse("entry-restore", args=[entry.pk, whole.pk])
    assert "saved again" in client.post(restore, {"version": 1}, follow=True).text
    assert SIGN in client.post(restore, {"version": entry.revision}, follow=True).text
    assert [one.kind for one in entry.revisions.all()] == ["restore", "autosave", "autosave"]


def test_what_was_saved_by_hand_isnt_folded_into_later_typing(fed, match, client, author):
    client.force_login(author)
    autosave(client, fed, match, LONG)
    entry = enter(fed, match)
    autosave(client, fed, match, LONG[:-8])
    assert entry.revisions.get(kind="save").text == LONG


def test_after_closing_an_earlier_draft_can_be_read_but_not_restored(fed, match, client, author):
    first = enter(fed, match).revisions.get()
    entry = enter(fed, match, "Shorter")
    close_entries(actor=fed.booker, match=match)
    client.force_login(author)
    page = client.get(first.get_absolute_url()).text
    assert SIGN in page
    assert "Restore this" not in page
    restore = reverse("entry-restore", args=[entry.pk, first.pk])
    assert "Entries have closed" in client.post(restore, {"version": 2}, follow=True).text
    assert WrittenEntry.objects.get().text == "Shorter"


def test_whoever_takes_the_wrestler_can_neither_read_nor_overwrite_the_entry(
    fed, match, client, author, commissioner
):
    entry, path = enter(fed, match), f"matches/{match.pk}/entries/"
    hand_over(actor=commissioner, wrestler=fed["A1"], to=commissioner, reason="A peek")
    api, one = Api(commissioner), f"{path}{fed['A1'].pk}/"
    assert api.get(one).status_code == api.get(one, author=author.pk).status_code == 404
    assert ok(api.put(one, {"text": "Mine now", "version": 1}))["version"] == 1
    assert [row["author"]["id"] for row in ok(api.get(path))["results"]] == [commissioner.pk]
    client.force_login(commissioner)
    for url in (entry.get_absolute_url(), entry.revisions.get().get_absolute_url()):
        assert client.get(url).status_code == 404
    assert SIGN not in own_data(client) + unpacked(download_backup(actor=commissioner))

    client.force_login(author)
    assert SIGN in client.get(reverse("entries", args=[match.pk])).text
    assert json.dumps(LONG) in own_data(client)
    hand_over(actor=commissioner, wrestler=fed["A1"], to=author, reason="Sorry")
    assert enter(fed, match, f"{LONG}!") == entry


def test_both_handlers_entries_are_judged_and_published(fed, match, client, author, handler):
    enter(fed, match)
    hand_over(actor=fed.booker, wrestler=fed["A1"], to=handler, reason="Moved on")
    enter(fed, match, "The newcomer's")
    close_entries(actor=fed.booker, match=match)
    name_winners(actor=fed.booker, match=match, winners=[fed["A1"]])
    publish_show(actor=fed.booker, show=match.show)
    page = client.get(reverse("entries", args=[match.pk])).text
    assert all(words in page for words in (SIGN, f"By {author}", "The newcomer", f"By {handler}"))
    one = f"matches/{match.pk}/entries/{fed['A1'].pk}/"
    assert ok(Api().get(one))["text"] == "The newcomer's"
    assert ok(Api().get(one, author=author.pk))["text"] == LONG


def test_earlier_drafts_stay_the_authors_after_the_entries_close(fed, match, client, commissioner):
    first = enter(fed, match).revisions.get()
    enter(fed, match, "Second thoughts")
    close_entries(actor=fed.booker, match=match)
    client.force_login(commissioner)
    assert client.get(first.get_absolute_url()).status_code == 404
    backup = unpacked(download_backup(actor=commissioner))
    assert SIGN not in backup
    assert backup.count("Second thoughts") == 2


@pytest.mark.parametrize("way", ["removed", "given to the dice"])
def test_an_entry_waits_out_a_change_of_card(fed, match, client, author, way):
    entry, show = enter(fed, match), match.show
    if way == "removed":
        remove_match(actor=fed.booker, match=match)
    else:
        change_match(actor=fed.booker, match=match, booking=fed.booking("A1 v B1"))
    client.force_login(author)
    assert SIGN in client.get(entry.revisions.get().get_absolute_url()).text
    again = add_match(actor=fed.booker, show=show, booking=fed.booking("A1 v B2", "zenith"))
    assert enter(fed, again, "More").revisions.count() == 2


def test_an_entry_that_lost_its_place_isnt_published_with_the_show(fed, match, author):
    enter(fed, match)
    add_match(actor=fed.booker, show=match.show, booking=fed.booking("A2 v B2"))
    show = match.show
    remove_match(actor=fed.booker, match=match)
    roll_now(actor=fed.booker, show=show)
    publish_show(actor=fed.booker, show=show)
    readers = (AnonymousUser(), fed.booker, author)
    assert [WrittenEntry.objects.visible_to(one).count() for one in readers] == [0, 0, 1]


def test_an_entry_is_hidden_with_the_rest_of_its_authors_writing(fed, match, author, client):
    enter(fed, match)
    close_entries(actor=fed.booker, match=match)
    name_winners(actor=fed.booker, match=match, winners=[fed["A1"]])
    publish_show(actor=fed.booker, show=match.show)
    author.writing_hidden = True
    author.save()
    readers = (AnonymousUser(), fed["B1"].handler, fed.booker, author)
    assert [WrittenEntry.objects.visible_to(one).count() for one in readers] == [0, 0, 1, 1]
    for url in (reverse("entries", args=[match.pk]), match.show.get_absolute_url()):
        assert SIGN not in client.get(url).text


def test_closing_an_account_takes_its_earlier_drafts_and_leaves_the_entry(fed, match, author):
    enter(fed, match)
    close_account(handler=author)
    assert (WrittenEntry.objects.get().text, EntryRevision.objects.count()) == (LONG, 0)


def test_an_entry_outlives_its_show_and_keeps_its_wrestler(fed, client, author):
    show = add_special(actor=fed.booker, season=fed.season, title="Extra")
    [match] = set_card(actor=fed.booker, show=show, bookings=[fed.booking("A1 v B1", "zenith")])
    announce_show(actor=fed.booker, show=show)
    entry = enter(fed, match)
    remove_special(actor=fed.booker, show=show)
    with pytest.raises(Refusal, match="off the roster"):
        remove_wrestler(actor=fed.booker, wrestler=fed["A1"], reason="A mistake")
    client.force_login(author)
    link = f'<a href="{entry.get_absolute_url()}">The entry of A1</a>'
    assert link in client.get(reverse("my-writing")).text
    assert SIGN in client.get(EntryRevision.objects.get().get_absolute_url()).text
