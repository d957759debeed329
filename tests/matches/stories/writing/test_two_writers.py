"""Two people, or two tabs, at one piece."""

import pytest
from django.test import Client
from django.urls import reverse

from legion.core.models import LogEntry
from matches.stories.writing import hand_in, save_draft
from matches.titles.actions import create_belt
from matches.titles.models import Belt
from tests.support.stories import write
from tests.support.tabs import Tab
from tests.wording import Says


@pytest.fixture
def piece(fed):
    writer, partner = fed["A1"].handler, fed["B1"].handler
    return write(writer, "First.", title="Old", co_writers=[partner], hand_in=False)


def tab(person, route, row):
    client = Client()
    client.force_login(person)
    return Tab(client, reverse(route, args=[row.pk]))


@pytest.fixture
def mine(fed, piece):
    return tab(fed["A1"].handler, "piece-edit", piece)


@pytest.fixture
def theirs(fed, piece):
    return tab(fed["B1"].handler, "piece-edit", piece)


def draft(piece):
    piece.refresh_from_db()
    return piece.draft_title, piece.draft


def test_changes_to_different_fields_are_both_kept(piece, mine, theirs):
    theirs.press("Save", title="Their title")
    mine.press("Save", text="My text.")
    assert draft(piece) == (mine["title"], mine["text"]) == ("Their title", "My text.")


@pytest.mark.parametrize("button", ["Save", "Preview", "Post"])
def test_a_writer_who_typed_nothing_gets_the_newer_draft(piece, mine, theirs, button):
    theirs.press("Save", title="New", text="Second.")
    mine.press(button)
    assert draft(piece) == (mine["title"], mine["text"]) == ("New", "Second.")
    assert "the newer draft" in mine.text
    assert (piece.handed_in_at, piece.revisions.filter(kind="clash").count()) == (None, 0)
    mine.press("Post")
    assert "It&#x27;s out" in mine.text


@pytest.mark.parametrize("retitler", ["mine", "theirs"])
@pytest.mark.parametrize(
    ("choice", "text"), [("Make this the draft", "Mine."), ("Carry on from this one", "Theirs.")]
)
def test_either_side_of_a_clash_keeps_the_other_field(piece, mine, theirs, retitler, choice, text):
    theirs.press("Save", text="Theirs.", title="New" if retitler == "theirs" else "Old")
    mine.press("Save", text="Mine.", title="New" if retitler == "mine" else "Old")
    assert "saved first" in mine.text
    mine.press(choice)
    assert draft(piece) == ("New", text)
    assert {"Mine.", "Theirs."} < set(piece.revisions.values_list("text", flat=True))


def test_a_clash_of_titles_keeps_the_new_text(piece, mine, theirs):
    theirs.press("Save", title="Theirs")
    mine.press("Save", title="Mine", text="One\r\n\r\n<Two>").press("Carry on from this one")
    assert draft(piece) == ("Theirs", "One\n\n<Two>")


def test_a_refusal_does_not_let_the_next_save_overwrite_unasked(piece, mine, theirs):
    theirs.press("Save", text="Theirs.")
    assert "the limit is 150" in mine.press("Save", title="x" * 151, text="Mine.").text
    assert "saved first" in mine.press("Save", title="Short").text
    assert draft(piece) == ("Old", "Theirs.")


def test_autosaves_go_on_beside_a_co_writers_title(piece, mine, theirs):
    sent = {name: mine[name] for name in ("title", "version", "shown")}

    def autosave(text, **more):
        address = reverse("piece-autosave", args=[piece.pk])
        reply = mine.client.post(address, sent | {"text": text} | more).json()
        sent.update({name: reply[name] for name in ("version", "shown") if name in reply})
        return reply

    assert not autosave("One.")["behind"]
    theirs.press("Save", title="Their title")
    assert autosave("Two.")["behind"]
    assert autosave("Three.")["behind"]
    assert draft(piece) == ("Their title", "Three.")
    assert autosave("Three.", title="My title") == {"clash": True}


def test_words_that_were_tidied_on_saving_are_not_taken_for_a_co_writers(piece, mine):
    typed = {"title": " Two  spaces", "text": "One\r\nTwo\u200b \r\n"}
    sent = typed | {name: mine[name] for name in ("version", "shown")}
    reply = mine.client.post(reverse("piece-autosave", args=[piece.pk]), sent).json()
    assert not reply["behind"]
    assert "It&#x27;s out" in mine.press("Post", shown=reply["shown"], **typed).text


def test_an_older_details_tab_keeps_a_newer_cast(fed, piece):
    first, second = (tab(fed["A1"].handler, "piece-details", piece) for _ in range(2))
    first.press("Save", characters=[fed["B2"].pk])
    second.press("Save", show=fed.week(1).pk)
    piece.refresh_from_db()
    assert (piece.show, list(piece.characters.all())) == (fed.week(1), [fed["B2"]])


def test_older_tabs_keep_newer_writers_stakes_and_belt_names(fed):
    match = fed.show(1, "A1 v B1", until="announced").matches.get()
    belt = create_belt(actor=fed.booker, name="Tin Belt", size=Belt.Size.SINGLES)
    for route, row, button, typed in [
        (
            "show-writers",
            match.show,
            "Save the writers",
            {f"match-{match.pk}": fed["A1"].handler_id},
        ),
        ("match-titles", match, "Save", {"belts": [belt.pk]}),
        ("title-rename", belt, "Rename it", {"name": "Gold Belt"}),
    ]:
        newer, older = tab(fed.booker, route, row), tab(fed.booker, route, row)
        assert newer.press(button, **typed).moved_on
        assert older.press(button).moved_on
    assert match.writers.get() == fed["A1"].handler
    assert match.stakes.get().belt.name == "Gold Belt"


@pytest.mark.parametrize(
    ("text", "is_staffs"), [("I will take the belt.", False), ("Nothing that they said.", True)]
)
def test_a_typo_fixed_by_staff_leaves_the_byline_and_a_rewrite_does_not(fed, text, is_staffs):
    writer = fed["A1"].handler
    piece = write(writer, "I will take teh belt.")
    save_draft(actor=fed.booker, piece=piece, version=piece.version, title="A word", text=text)
    hand_in(actor=fed.booker, piece=piece)
    assert ("posted by staff" in piece.byline) == is_staffs
    did = "posted" if is_staffs else "edited"
    assert Says(did, "promo", writer) in [entry.summary for entry in LogEntry.objects.all()]
    assert Says("staff", did, "promo") in [notice.subject for notice in writer.notices.all()]
