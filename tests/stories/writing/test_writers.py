import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from league.pages.waiting.writing import for_viewer
from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from matches.card import remove_match
from matches.models import Outcome
from matches.shows import publish_show
from matches.stories.models import Piece
from matches.stories.writers import assign_writers, bring_in, claim_match, give_up
from matches.stories.writing import start_piece
from roster.accounts import close_account
from tests.support.stories import write


@pytest.fixture
def match(fed):
    return fed.show(1, "A1 v B1", until="rolled").matches.get()


def test_assigning_shares_the_result_tells_the_writer_and_is_logged_with_the_show(fed, match):
    writer = fed["A2"].handler
    assert not Outcome.objects.visible_to(writer).exists()
    for _ in range(2):
        assign_writers(actor=fed.booker, match=match, writers=[writer])
    assert Outcome.objects.visible_to(writer).exists()
    assert writer.notices.filter(subject__startswith="You are writing").count() == 1
    entry = LogEntry.objects.get(summary__startswith="gave the writing")
    assert entry not in LogEntry.objects.visible_to(AnonymousUser())
    assert not entry.own_interest
    publish_show(actor=fed.booker, show=match.show)
    close_account(handler=writer)
    assert "a2" not in LogEntry.objects.visible_to(AnonymousUser()).get(pk=entry.pk).summary


def test_a_booker_who_assigns_themselves_is_marked(fed, match):
    assign_writers(actor=fed.booker, match=match, writers=[fed.booker])
    assert LogEntry.objects.get(summary__startswith="gave the writing").own_interest


def test_nobody_claims_or_is_brought_past_the_embargo(fed, match):
    insider, outsider = fed["A1"].handler, fed["A2"].handler
    with pytest.raises(Refusal, match="only a handler in this match"):
        claim_match(actor=outsider, match=match)
    claim_match(actor=insider, match=match)
    with pytest.raises(Refusal, match="only the handlers in the match"):
        bring_in(actor=insider, match=match, co_writer=outsider)
    with pytest.raises(NotAllowed):
        start_piece(actor=outsider, match=match)
    assert not Outcome.objects.visible_to(outsider).exists()


def test_the_first_claim_holds_until_it_is_shared_or_given_up(fed, match):
    first, second = fed["A1"].handler, fed["B1"].handler
    assert [task.button for task in for_viewer(second)] == ["Claim it"]
    claim_match(actor=first, match=match)
    with pytest.raises(Refusal, match="writing this match already"):
        claim_match(actor=second, match=match)
    assert for_viewer(second) == []
    story = write(first, match=match, hand_in=False)
    bring_in(actor=first, match=match, co_writer=second)
    give_up(actor=first, match=match)
    assert list(story.authors.all()) == [second]
    assert not Piece.objects.editable_by(first).exists()
    assert [task.button for task in for_viewer(second)] == ["Open the brief"]
    write(second, match=match)
    assert for_viewer(second) == []


def test_after_publishing_anyone_claims_an_unwritten_match_and_it_appears_at_once(fed, match):
    claim_match(actor=fed["A1"].handler, match=match)
    publish_show(actor=fed.booker, show=match.show)
    claim_match(actor=fed["A2"].handler, match=match)
    with pytest.raises(Refusal, match="writing this match already"):
        claim_match(actor=fed["B2"].handler, match=match)
    story = write(fed["A2"].handler, match=match)
    assert (Piece.objects.published().get(), story.byline) == (story, "a2")


def test_a_story_goes_back_to_its_writer_when_its_match_is_removed(fed):
    match = fed.show(1, "A1 v B1", "A2 v B2", until="announced").matches.first()
    write(fed["A1"].handler, "Early.", match=match)
    remove_match(actor=fed.booker, match=match)
    story = Piece.objects.editable_by(fed["A1"].handler).get()
    assert (story.handed_in_at, story.draft) == (None, "Early.")


def test_the_brief_has_the_result_the_cast_and_published_history_only(fed, client):
    fed.show(1, "A1 v B1")
    fed.show(2, "A1 v B1", until="rolled")
    match = fed.show(3, "A1 v B1", until="announced").matches.get()
    client.force_login(fed["A1"].handler)
    page = client.get(reverse("brief", args=[match.pk]))
    assert "It isn't rolled yet" in page.text
    assert "The End" in page.text
    assert "in 1 meeting<" in page.text
    assert [card.match.show.week for card in page.context["meetings"]] == [1]
    rolled = client.get(reverse("brief", args=[fed.week(2).matches.get().pk]))
    assert " wins by " in rolled.text
    assert "The turning points" in rolled.text
