"""Calling off a show that has been announced."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils import timezone

from league.awards.cup import book_playoff
from league.awards.finish import end_season_early
from league.entries.actions import close_entries, save_entry
from league.entries.models import WrittenEntry
from league.knockouts.actions.running import start_cup
from league.knockouts.actions.ties import put_on_card
from league.knockouts.tournaments import tournament_of
from league.pick_em.models import Prediction
from league.seasons.past_results import PastResult, enter_past_results
from league.seasons.rollover import roll_over
from legion.core.models import LogEntry, Notice
from legion.core.refusals import Refusal
from legion.ops.tasks import sweep
from matches.results.models import Seal
from matches.shows.actions import announce_show, roll_show
from matches.shows.card import add_match
from matches.shows.models import Show
from matches.shows.schedule import call_off_show
from matches.standing_orders.models import CheckIn
from matches.stories.discord.actions import connect
from matches.stories.models import Piece
from tests.league.playing import book_zenith, play
from tests.support.api import Api, failure, ok
from tests.support.discord import ADDRESS
from tests.support.leagues import Fed
from tests.support.stories import write


def call_off(fed, show):
    call_off_show(actor=fed.booker, show=show, reason="Snowed in")


@pytest.mark.parametrize("until", ["announced", "locked"])
def test_a_season_that_ends_early_rolls_over_once_its_show_is_called_off(
    fed, client, commissioner, until
):
    show = fed.show(1, "A1 v B1", until=until)
    end_season_early(actor=commissioner, season=fed.season, reason="Summer")
    client.force_login(commissioner)
    url = reverse("show-call-off", args=[show.pk])
    for page in (show.get_absolute_url(), reverse("rollover", args=[fed.season.pk])):
        assert url in client.get(page).text
    assert client.post(url).context["form"].errors
    assert "was called off" in client.post(url, {"reason": "Snowed in"}, follow=True).text
    assert LogEntry.objects.visible_to(AnonymousUser()).first().reason == "Snowed in"
    assert roll_over(actor=commissioner, season=fed.season).number == 2


def test_dice_that_have_been_cast_cant_be_called_off(fed):
    rolled, queued = (fed.show(n, "A1 v B1", until=u) for n, u in ((1, "rolled"), (2, "locked")))
    roll_show(actor=fed.booker, show=queued)
    for show in (rolled, queued, fed.show(3, "A1 v B1")):
        with pytest.raises(Refusal, match="has a result"):
            call_off(fed, show)


def test_a_card_that_changed_since_the_page_was_opened_isnt_called_off(fed, client):
    show = fed.show(1, "A1 v B1", until="announced")
    client.force_login(fed.booker)
    url = reverse("show-call-off", args=[show.pk])
    sent = {"reason": "Snowed in", "saw": client.get(url).context["acts_on"]}
    add_match(actor=fed.booker, show=show, booking=fed.booking("A2 v B2"))
    assert "changed after you last looked" in client.post(url, sent).text


def test_picks_seals_misses_and_times_go_and_everyone_concerned_is_told(fed, client, handler):
    fed.turn_on("pick_em", "check_ins")
    soon = timezone.now() + timedelta(days=2)
    Show.objects.filter(week=1).update(sheet_deadline=soon, publish_at=soon + timedelta(days=1))
    show = fed.show(1, "A1 v B1", until="locked")
    match = show.matches.get()
    Prediction.objects.create(player=handler, match=match, entrant=match.entrants.first())
    Notice.objects.create(recipient=handler, subject="Look", link=match.get_absolute_url())
    assert CheckIn.objects.exists()
    path, body = f"shows/{show.pk}/call-off/", {"reason": "Snowed in"}
    assert failure(Api(fed.booker).post(path))[2] == ["reason"]
    for _ in range(2):
        assert ok(Api(fed.booker).post(path, body))["state"] == "draft"
    assert not any(model.objects.exists() for model in (Prediction, Seal, CheckIn))
    told = Notice.objects.filter(body__startswith="Snowed in")
    assert sorted(one.recipient.username for one in told) == ["a1", "b1", handler.username]
    assert not Notice.objects.filter(link=match.get_absolute_url()).exists()
    assert "Week 1" not in client.get(reverse("calendar")).text
    assert fed.show(1, "A2 v B2").called_off_at is None


def test_stories_and_segments_stay_with_their_writers(fed, client, commissioner):
    show = fed.show(1, "A1 v B1", until="announced")
    story = write(fed["A1"].handler, "The story so far", match=show.matches.get(), hand_in=False)
    promo = write(fed["A2"].handler, "A promo for the night", show=show)
    call_off(fed, show)
    assert promo.authors.get().notices.filter(subject__contains="called off").exists()
    roll_over(actor=commissioner, season=fed.season)
    for piece in (story, promo):
        client.force_login(piece.authors.get())
        assert piece.get_absolute_url() in client.get(reverse("my-writing")).text
        assert piece.draft in client.get(reverse("piece-edit", args=[piece.pk])).text
    assert not Piece.objects.published().exists()


def test_entries_go_back_to_their_authors_and_no_later_card_opens_them(fed, client):
    def enter(match, text):
        return save_entry(actor=author, match=match, wrestler=fed["A1"], text=text)

    match, author = book_zenith(fed, 1), fed["A1"].handler
    show, entry = match.show, enter(match, "A sealed masterpiece")
    call_off(fed, show)
    match = book_zenith(fed, 1)
    enter(match, "A second")
    close_entries(actor=fed.booker, match=match)
    call_off(fed, show)
    enter(book_zenith(fed, 1), "A third, since entries are open again")
    call_off(fed, show)
    result = PastResult(fed.booking("A1 v B1"), [0])
    enter_past_results(actor=fed.booker, show=show, results=[result])
    assert not WrittenEntry.objects.visible_to(fed.booker).exists()
    client.force_login(author)
    assert "A sealed masterpiece" in client.get(entry.revisions.get().get_absolute_url()).text


def test_a_cup_tie_is_due_again(fed):
    fed.turn_on("cups")
    pair = [fed["A1"], fed["B1"]]
    cup = start_cup(
        actor=fed.booker, season=fed.season, name="Iron", entrants=pair, seeding="table"
    )
    show = fed.week(1)
    put_on_card(fed.booker, tournament_of(cup), tournament_of(cup).tie(1), show)
    announce_show(actor=fed.booker, show=show)
    assert tournament_of(cup).unbooked == []
    call_off(fed, show)
    assert [tie.number for tie in tournament_of(cup).unbooked] == [1]


def test_a_playoff_can_be_booked_again(db, commissioner):
    fed = Fed(weeks=["challenge"])
    play(fed, 1, "A1 v B1", "B2 v A2")
    show = book_playoff(actor=commissioner, season=fed.season)
    announce_show(actor=fed.booker, show=show)
    call_off(fed, show)
    assert book_playoff(actor=commissioner, season=fed.season).matches.count() == 1


def test_discord_hears_of_it_once_and_then_of_the_new_card(channel, fed, commissioner):
    connect(actor=commissioner, address=ADDRESS)
    show = fed.show(1, "A1 v B1", until="announced")
    sweep()
    call_off(fed, show)
    for _ in range(2):
        sweep()
    fed.show(1, "A2 v B2", until="announced")
    for _ in range(2):
        sweep()
    said = [message["content"].splitlines()[0].rpartition("** ")[2] for message in channel.messages]
    assert said == ["is up.", "has been called off.", "is up."]
