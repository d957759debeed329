import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from roster.moving_in.batch import move_in, read_batch
from roster.wrestlers.models import LedgerEntry, Wrestler
from tests.roster.moving_in.test_reading import EXAMPLE
from tests.support.people import make_handler

HANDLED = EXAMPLE.replace("wrestler,,74", "wrestler,handler,74").replace(",,83", ",booker,83")


def test_moving_in_opens_ledgers_and_is_logged(booker, handler):
    with pytest.raises(NotAllowed):
        move_in(actor=handler, text=HANDLED)
    first, _, _, manager = move_in(actor=booker, text=HANDLED)
    assert (first.hp, first.level, first.highest_level, first.cups) == (74, 2, 3, 1)
    assert (first.handler, manager.kind) == (handler, "manager")
    entries = LedgerEntry.objects.values_list("kind", "hp")
    assert list(entries) == [("opening", 14), ("opening", 0), ("opening", 23)]
    log = list(LogEntry.objects.order_by("pk"))
    assert log[0].summary == "moved in The Lamplighter with 74 HP, highest level 3 and 1 Cup"
    assert [entry.own_interest for entry in log] == [False, False, True, False]
    assert "The Lamplighter" in handler.notices.get().subject


def test_one_problem_keeps_everyone_out(booker):
    with pytest.raises(Refusal, match=r"Row 4.*HP is 830"):
        move_in(actor=booker, text=EXAMPLE.replace(",83,", ",830,"))
    assert not Wrestler.objects.exists()


def test_an_account_made_since_the_preview_is_not_given_a_wrestler_unseen(booker):
    previewed = read_batch(HANDLED).fingerprint
    make_handler("handler")
    with pytest.raises(Refusal, match="changed since the preview"):
        move_in(actor=booker, text=HANDLED, previewed=previewed)


def test_an_upload_is_previewed_as_text_and_confirmed_once(client, booker):
    client.force_login(booker)
    upload = SimpleUploadedFile("roster.csv", EXAMPLE.encode("utf-16"))
    preview = client.post("/move-in/", {"file": upload})
    assert preview.context["form"]["text"].value() == EXAMPLE
    confirm = {"confirm": preview.context["batch"].fingerprint}
    edited = client.post("/move-in/", confirm | {"text": EXAMPLE.replace(",74,", ",75,")})
    assert "changed since the preview" in edited.text
    assert edited.context["batch"].arrivals[0].hp == 75
    assert not Wrestler.objects.exists()
    for _ in range(2):
        reply = client.post("/move-in/", confirm | {"text": EXAMPLE.replace("\n", "\r\n")})
        assert reply.url == "/wrestlers/"
    assert Wrestler.objects.count() == LogEntry.objects.count() == 4


def test_a_refused_file_leaves_the_text_alone(client, booker):
    client.force_login(booker)
    workbook = SimpleUploadedFile("roster.xlsx", b"PK\x03\x04")
    page = client.post("/move-in/", {"file": workbook, "text": "Typed by hand"}).text
    assert "damaged" in page
    assert "Typed by hand" in page
