"""A remembered page is the page that would have been worked out afresh."""

import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from league.home.cache import LIFETIME
from matches.results.corrections import enter_ruling
from matches.shows.actions import announce_show, lock_show, publish_show
from matches.shows.models import Show
from matches.stories.comments import post_comment
from matches.stories.models import Piece, Revision
from matches.stories.writing import hand_in, save_draft, start_piece
from matches.titles.actions import create_belt, rename_belt, set_stakes
from roster.accounts.actions import give_role
from roster.accounts.models import Role
from roster.wrestlers.editing import edit_bio
from roster.wrestlers.models import Wrestler
from tests.support.crawling import fetch
from tests.support.leagues import Fed, roll_now
from tests.support.people import make_handler


@pytest.fixture
def _forget_on_direct_writes():
    """Here only the site itself may empty the cache."""


@pytest.fixture
def fed(transactional_db):
    fed = Fed()
    fed.show(1, "A1 v B1")
    return fed


def browser_of(handler, **options):
    client = Client(**options)
    client.force_login(handler)
    client.get("/rules/")  # for the cookie that its forms need
    return client


def afresh(client, address):
    with patch("legion.core.cache.current_edition", lambda: None):
        return fetch(client, address)


def is_remembered(client, address):
    with CaptureQueriesContext(connection) as queries:
        client.get(address)
    return not any("matches_" in query["sql"] for query in queries)


@pytest.mark.slow
def test_everyone_gets_the_true_page_after_every_kind_of_change(fed):
    boss, staff = make_handler("boss", Role.COMMISSIONER), {"actor": fed.booker}
    show = fed.show(2, "A1 v B1", until="draft")
    match, belt = show.matches.get(), create_belt(name="The Tin Belt", size=1, **staff)
    set_stakes(match=match, belts=[belt], **staff)
    people = [Client(), *map(browser_of, (fed["A1"].handler, fed["B2"].handler, fed.booker))]
    things = (show, match, fed["A1"], fed.teams["A"])
    addresses = ["/", "/standings/", reverse("statistics"), reverse("roster")]
    addresses += [thing.get_absolute_url() for thing in things]
    changes = [
        lambda: announce_show(show=show, **staff),
        lambda: roll_now(show=show, **staff),
        lambda: publish_show(show=show, **staff),
        lambda: enter_ruling(match=match, by="draw", reason="Both counted out", **staff),
        lambda: rename_belt(belt=belt, name="The Brass Belt", **staff),
        lambda: edit_bio(wrestler=fed["A1"], fields={"name": "Ace"}, reason="Asked", **staff),
        lambda: post_comment(actor=fed["B2"].handler, subject=show, text="What a night"),
        lambda: give_role(actor=boss, handler=fed.booker, role=Role.HANDLER),
    ]
    visits = [(client, address) for address in addresses for client in people]
    before = [fetch(*visit) for visit in visits]
    for change in changes:
        change()
        first = [fetch(*visit) for visit in visits]
        assert first != before
        assert first == [afresh(*visit) for visit in visits]
        assert first == [fetch(*visit) for visit in visits]
        before = first
    assert all(is_remembered(*visit) for visit in visits)


def test_a_secret_roll_changes_no_byte_for_a_reader_who_comes_after_staff(fed):
    show = fed.show(2, "A1 v B1", until="locked")
    reader, staff = Client(), browser_of(fed.booker)
    addresses = [show.get_absolute_url(), show.matches.get().get_absolute_url()]
    for_reader = {address: fetch(reader, address) for address in addresses}
    roll_now(actor=fed.booker, show=show)
    for address, before in for_reader.items():
        assert "Under embargo" in fetch(staff, address)[2]
        assert fetch(reader, address) == before
        assert not {"ETag", "Last-Modified"} & set(before[1])


def test_each_reader_gets_their_own_time_zone(fed):
    address, pages = fed.week(1).get_absolute_url(), []
    for zone in ("Asia/Tokyo", "America/Lima"):
        reader = Client()
        reader.cookies["zone"] = zone
        pages.append(fetch(reader, address))
        assert pages[-1] == afresh(reader, address)
    assert pages[0] != pages[1]


def test_a_remembered_form_works_in_each_of_a_handlers_browsers(fed):
    for client in [browser_of(fed["A1"].handler, enforce_csrf_checks=True) for _ in range(2)]:
        for _ in range(2):
            del client.cookies["csrftoken"]
            first = client.get("/")
            assert "csrftoken" in first.cookies
        client.get("/")
        assert is_remembered(client, "/")
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get("/").text)[1]
        assert client.post(reverse("logout"), {"csrfmiddlewaretoken": token}).status_code == 302


def test_a_message_is_shown_once(fed):
    staff, show = browser_of(fed.booker), fed.week(1)
    staff.get(show.get_absolute_url())
    # It is out already, so nothing changes but the message.
    staff.post(reverse("show-announce", args=[show.pk]))
    assert 'class="alert ' in staff.get(show.get_absolute_url()).text
    assert 'class="alert ' not in staff.get(show.get_absolute_url()).text


def test_a_page_is_worked_out_again_once_a_deadline_passes(fed):
    show, reader = fed.show(2, "A1 v B1", until="announced"), Client()
    deadline = timezone.now() + LIFETIME / 2
    Show.objects.filter(pk=show.pk).update(writing_deadline=deadline)
    lock_show(actor=fed.booker, show=show)
    reader.get("/")
    with patch("django.utils.timezone.now", lambda: deadline - timedelta(seconds=1)):
        assert is_remembered(reader, "/")
    with patch("django.utils.timezone.now", lambda: deadline):
        assert not is_remembered(reader, "/")
        assert is_remembered(reader, "/")


def test_a_change_behind_the_sites_back_shows_in_the_end(fed):
    reader, address = Client(), fed["A1"].get_absolute_url()
    reader.get(address)
    Wrestler.objects.update(hometown="Nether Wallop")
    assert "Nether Wallop" not in reader.get(address).text
    later = timezone.now() + LIFETIME
    with patch("django.utils.timezone.now", lambda: later):
        assert "Nether Wallop" in reader.get(address).text


def autosave(piece, text):
    words = {"title": "Hear me", "text": text, "kind": Revision.Kind.AUTOSAVE}
    save_draft(actor=piece.started_by, piece=piece, version=piece.version, **words)


def test_an_autosave_empties_nobodys_cache(fed):
    writer = fed["A1"].handler
    piece = start_piece(actor=writer, kind=Piece.Kind.PROMO)
    people = [Client(), browser_of(writer), browser_of(fed.booker)]
    before = [fetch(client, "/") for client in people]
    autosave(piece, "Not out yet")
    assert all(is_remembered(client, "/") for client in people)
    assert before == [afresh(client, "/") for client in people]


def test_staff_are_warned_at_once_of_edits_that_are_not_handed_in(fed):
    show, staff = fed.show(2, "A1 v B1", until="rolled"), browser_of(fed.booker)
    piece = start_piece(actor=fed.booker, kind=Piece.Kind.PROMO, show=show)
    autosave(piece, "First words")
    hand_in(actor=fed.booker, piece=piece)
    before = fetch(staff, address := show.get_absolute_url())
    autosave(piece, "Second thoughts")
    assert before != fetch(staff, address) == afresh(staff, address)
    autosave(piece, "Third thoughts")
    assert is_remembered(staff, address)
