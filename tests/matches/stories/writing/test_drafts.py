from datetime import timedelta

import pytest
from django.db.models import F
from hypothesis import given
from hypothesis import strategies as st

from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal, TooOften
from matches.results.corrections import void_match
from matches.shows.actions import publish_show
from matches.stories import revisions, writing
from matches.stories.models import Piece, Revision
from matches.stories.views.writing.differences import Run, differences
from matches.stories.withdrawing import allow_again, delete_piece, take_back, take_down
from matches.stories.writing import hand_in, restore_revision, save_draft, set_details, start_piece
from roster.accounts.actions import trust
from tests.support.people import make_handler
from tests.support.stories import write
from tests.wording import Says


@pytest.fixture
def partner(db):
    return make_handler("partner", vouched_for=True)


@pytest.fixture
def piece(handler, partner):
    trust(handler)
    return start_piece(actor=handler, kind="promo", co_writers=[partner])


def autosave(actor, piece, text):
    kind, version = Revision.Kind.AUTOSAVE, piece.version
    save_draft(actor=actor, piece=piece, version=version, title="T", text=text, kind=kind)


def kept(piece):
    return [revision.text for revision in piece.revisions.order_by("pk")]


def test_autosaves_fold_but_not_across_authors_a_hand_in_or_time(handler, partner, piece):
    autosave(handler, piece, "a")
    autosave(handler, piece, "ab")
    autosave(partner, piece, "abc")
    hand_in(actor=partner, piece=piece)
    autosave(partner, piece, "abcd")
    piece.revisions.update(begun_at=F("begun_at") - timedelta(minutes=11))
    autosave(partner, piece, "abcde")
    assert kept(piece) == ["ab", "abc", "abcd", "abcde"]
    assert piece.body == "abc"


@pytest.mark.parametrize("after", ["", "x" * 700, "y" * 1200], ids=["wiped", "cut", "pasted over"])
def test_a_big_deletion_keeps_what_was_there(handler, piece, after):
    autosave(handler, piece, "x" * 1000)
    autosave(handler, piece, after)
    assert kept(piece) == ["x" * 1000, after]


def test_a_deletion_made_bit_by_bit_is_noticed(handler, piece):
    for length in range(1000, -1, -50):
        autosave(handler, piece, "x" * length)
    assert len(kept(piece)[0]) > 1000 - revisions.BIG_DELETION


def test_past_the_limit_old_autosaves_go_first(handler, partner, piece, monkeypatch):
    monkeypatch.setattr(revisions, "MOST_REVISIONS", 4)
    autosave(handler, piece, "0")
    hand_in(actor=handler, piece=piece)
    for number in range(1, 7):
        autosave((handler, partner)[number % 2], piece, str(number))
    assert kept(piece) == ["0", "4", "5", "6"]


def test_a_stale_save_overwrites_nothing_and_loses_nothing(handler, partner, piece):
    save_draft(actor=partner, piece=piece, version=0, text="Theirs")
    for _ in range(2):
        lost = save_draft(actor=handler, piece=piece, version=0, text="Mine")
    assert (piece.draft, kept(piece)) == ("Theirs", ["Theirs", "Mine"])
    with pytest.raises(Refusal, match="has changed since"):
        restore_revision(actor=handler, revision=lost, version=0)
    with pytest.raises(Refusal, match="has changed since"):
        hand_in(actor=handler, piece=piece, version=0)
    restore_revision(actor=handler, revision=lost, version=1)
    assert Piece.objects.get().draft == "Mine"


def test_the_same_save_sent_twice_is_no_clash(handler, piece):
    for _ in range(2):
        assert save_draft(actor=handler, piece=piece, version=0, text="One\r\nTwo") is None
    assert (piece.version, kept(piece)) == (1, ["One\nTwo"])


def test_posting_for_somebody_is_logged_told_and_on_the_byline(booker, handler, partner):
    with pytest.raises(NotAllowed):
        start_piece(actor=partner, kind="promo", on_behalf_of=handler)
    piece = write(booker, on_behalf_of=handler)
    hand_in(actor=booker, piece=piece)
    assert piece.byline == "handler (posted by staff)"
    assert LogEntry.objects.get().summary == Says("posted", "promo", "handler")
    assert handler.notices.get().subject == Says("staff", "posted", "promo")


def test_news_is_for_staff(booker, handler):
    with pytest.raises(NotAllowed):
        start_piece(actor=handler, kind="news")
    assert write(booker, kind="news").is_public


def test_a_piece_taken_down_stays_down_until_staff_allow_it(booker, handler):
    piece = write(handler)
    with pytest.raises(NotAllowed):
        take_back(actor=booker, piece=piece)
    take_down(actor=booker, piece=piece, reason="Too far.")
    assert not Piece.objects.published().exists()
    assert LogEntry.objects.get().reason == "Too far."
    for attempt in (hand_in, delete_piece):
        with pytest.raises(Refusal):
            attempt(actor=handler, piece=piece)
    allow_again(actor=booker, piece=piece)
    hand_in(actor=handler, piece=piece)
    assert Piece.objects.published().exists()


def test_only_a_draft_that_was_never_public_and_is_all_ones_own_is_deleted(handler, partner, piece):
    once_out = write(handler)
    take_back(actor=handler, piece=once_out)
    autosave(partner, piece, "Theirs")
    for stays in (once_out, piece):
        with pytest.raises(Refusal):
            delete_piece(actor=handler, piece=stays)
    delete_piece(actor=handler, piece=write(handler, hand_in=False))
    assert Piece.objects.count() == 2


def test_a_co_writer_cannot_take_the_piece_over(partner, piece):
    with pytest.raises(Refusal, match="whoever started it"):
        set_details(actor=partner, piece=piece, show=None, characters=[], authors=[partner])


def test_new_pieces_are_limited_and_a_double_click_makes_one(handler):
    for number in range(writing.NEW_PIECES.most):
        for _ in range(2):
            start_piece(actor=handler, kind="promo", form_token=f"form {number}")
    with pytest.raises(TooOften):
        start_piece(actor=handler, kind="promo")
    assert Piece.objects.count() == writing.NEW_PIECES.most


def test_the_cast_is_told_once_and_only_when_the_segment_is_out(fed):
    show = fed.show(1, "A1 v B1", until="rolled")
    write(fed["A1"].handler, show=show, characters=[fed["A1"], fed["B2"]])
    told = fed["B2"].handler.notices.filter(subject__startswith="A character of yours")
    assert told.count() == 0
    publish_show(actor=fed.booker, show=show)
    assert told.count() == 1


def test_a_segment_does_not_go_public_when_its_show_is_deleted(fed):
    write(fed["A1"].handler, show=fed.week(5))
    fed.week(5).delete()
    assert (Piece.objects.count(), Piece.objects.published().count()) == (1, 0)


def test_writers_and_readers_are_told_of_a_correction(fed, client):
    match, writer = fed.show(1, "A1 v B1").matches.get(), fed["A2"].handler
    story = write(writer, match=match)
    assert "has been corrected" not in client.get(story.get_absolute_url()).text
    void_match(actor=fed.booker, match=match, reason="Wrong sheet.", roll_again=False)
    assert writer.notices.filter(subject__endswith="has been corrected").count() == 1
    assert "has been corrected" in client.get(story.get_absolute_url()).text
    hand_in(actor=writer, piece=story)
    assert "has been corrected" not in client.get(story.get_absolute_url()).text


@given(st.text("ab \n", max_size=60), st.text("ab \n", max_size=60))
def test_the_differences_hold_both_texts(old, new):
    runs = differences(old, new)
    for text, other in ((old, "added"), (new, "removed")):
        rebuilt = "".join(run.text for run in runs if run.kind != other)
        assert rebuilt == ("" if old == new else text + "\n")


def test_one_changed_word_in_a_long_piece_is_picked_out():
    padding = "The crowd roars.\n\n" * 5000
    runs = differences(f"{padding}A big boot.\n\n{padding}", f"{padding}A huge boot.\n\n{padding}")
    changed = [run for run in runs if run.kind in ("removed", "added")]
    assert changed == [Run("removed", "big"), Run("added", "huge")]
    assert sum(len(run.text) for run in runs) < 1000
