import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from matches.results.models import Outcome
from matches.shows.actions import lock_show, publish_show
from matches.shows.card import change_match, remove_match
from matches.shows.line_ups import substitute
from matches.stories.models import Piece
from matches.stories.to_dos import for_viewer
from matches.stories.writers import assign_writers, bring_in, claim_match, give_up
from matches.stories.writing import start_piece
from roster.accounts.actions import close_account
from roster.seasons.models import Season
from roster.wrestlers.careers import hand_over
from tests.support.leagues import roll_now
from tests.support.stories import write
from tests.wording import Says, lines_of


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
    assert [task.button for task in for_viewer(second, Season.current())] == ["Claim it"]
    claim_match(actor=first, match=match)
    with pytest.raises(Refusal, match="writing this match already"):
        claim_match(actor=second, match=match)
    assert for_viewer(second, Season.current()) == []
    story = write(first, match=match, hand_in=False)
    bring_in(actor=first, match=match, co_writer=second)
    give_up(actor=first, match=match)
    assert list(story.authors.all()) == [second]
    assert not Piece.objects.editable_by(first).exists()
    assert [task.button for task in for_viewer(second, Season.current())] == ["Open the brief"]
    write(second, match=match)
    assert for_viewer(second, Season.current()) == []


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


def substitute_a2(fed, match):
    substitute(actor=fed.booker, match=match, outgoing=fed["A1"], incoming=fed["A2"], reason="Flu")


def edit_a2_in(fed, match):
    change_match(actor=fed.booker, match=match, booking=fed.booking("A2 v B1"))


@pytest.mark.parametrize("take_a1_out", [substitute_a2, edit_a2_in])
def test_a_claim_ends_on_leaving_the_match_and_the_result_stays_secret(fed, client, take_a1_out):
    match = fed.show(1, "A1 v B1", until="announced").matches.get()
    leaver, stayer, outsider = (fed[name].handler for name in ("A1", "B1", "B2"))
    claim_match(actor=leaver, match=match)
    story = write(leaver, "A beginning.", match=match, hand_in=False)
    assign_writers(actor=fed.booker, match=match, writers=[leaver, stayer, outsider])
    take_a1_out(fed, match)
    lock_show(actor=fed.booker, show=match.show)
    roll_now(actor=fed.booker, show=match.show)

    assert set(match.writers.all()) == {stayer, outsider}
    assert not Outcome.objects.visible_to(leaver).exists()
    assert [notice.subject for notice in leaver.notices.all()].count(
        Says("no longer writing", "A2 vs. B1")
    ) == 1
    assert Piece.objects.editable_by(stayer).get().draft == "A beginning."
    client.force_login(leaver)
    assert client.get(reverse("brief", args=[match.pk])).status_code == 403
    assert client.get(story.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("take_a1_out", [substitute_a2, edit_a2_in])
def test_a_claim_holds_while_another_of_their_wrestlers_is_in_the_match(fed, take_a1_out):
    writer = fed["A1"].handler
    hand_over(actor=fed.booker, wrestler=fed["A2"], to=writer, reason="A second character")
    match = fed.show(1, "A1 v B1", until="announced").matches.get()
    claim_match(actor=writer, match=match)
    take_a1_out(fed, match)
    assert list(match.writers.all()) == [writer]


def test_the_brief_has_the_result_the_cast_and_published_history_only(fed, client):
    fed.show(1, "A1 v B1")
    fed.show(2, "A1 v B1", until="rolled")
    match = fed.show(3, "A1 v B1", until="announced").matches.get()
    client.force_login(fed["A1"].handler)
    page = client.get(reverse("brief", args=[match.pk]))
    assert "It isn&#x27;t rolled yet" in page.text
    assert "The End" in page.text
    assert "in 1 meeting<" in page.text
    assert [card.match.show.week for card in page.context["meetings"]] == [1]
    rolled = client.get(reverse("brief", args=[fed.week(2).matches.get().pk]))
    assert " wins by " in rolled.text
    assert "The turning points" in rolled.text


def test_the_brief_of_a_three_way_says_who_was_beaten(fed, client):
    match = fed.show(1, "A1 v B1 v B2", until="rolled").matches.get()
    fall = match.outcomes.get().transcript.result.falls[-1]
    client.force_login(fed["A1"].handler)
    page = client.get(reverse("brief", args=[match.pk])).text
    assert Says("deciding fall", fall.winner, "beats", fall.loser) in lines_of(page)


def test_the_earliest_card_is_offered_for_claiming_first(fed):
    fed.show(1, "A1 v B1", until="announced")
    fed.show(2, "A1 v B2", until="announced")
    first, second = for_viewer(fed["A1"].handler, Season.current())
    assert ("Week 1" in first.text, "Week 2" in second.text) == (True, True)
