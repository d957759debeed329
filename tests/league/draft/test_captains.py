import pytest
from django.urls import reverse

from league.draft.captains import name_captains, unname_captains
from league.draft.feature import to_dos
from league.draft.picks import start_draft, undo_pick
from league.draft.placing import placing_of
from league.draft.stages import Stage
from league.draft.survival import book_survival, enter_placing
from legion.core.models import LogEntry
from legion.core.refusals import Refusal
from legion.engine.tally import placing
from matches.results.corrections import void_match
from matches.results.models import Outcome, Score
from matches.shows.actions import announce_show, lock_show, publish_show
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler
from tests.league.draft.weekend import Weekend
from tests.support.leagues import roll_now
from tests.support.people import make_wrestler
from tests.wording import Says


def survive(weekend, **options):
    show = weekend.run(book_survival, **options)
    for step in (announce_show, roll_now, publish_show):
        step(actor=weekend.boss, show=show)
    return show


def test_a_rolled_placing_is_secret_until_published_and_scores_nothing(weekend, client):
    show = weekend.run(book_survival)
    announce_show(actor=weekend.boss, show=show)
    lock_show(actor=weekend.boss, show=show)
    url = reverse("draft", args=[weekend.season.pk])
    before = client.get(url).content
    roll_now(actor=weekend.boss, show=show)
    assert client.get(url).content == before
    assert (weekend.stage, placing_of(weekend.season)) == (Stage.SURVIVAL, [])
    with pytest.raises(Refusal, match="no placing yet"):
        weekend.run(name_captains)
    with pytest.raises(Refusal, match="Roll and publish it"):
        weekend.placed()

    publish_show(actor=weekend.boss, show=show)
    rolled = placing(Outcome.objects.get().transcript.result)
    assert [one.name for one in placing_of(weekend.season)] == rolled
    assert (len(rolled), weekend.stage) == (7, Stage.PLACED)
    assert not Score.objects.counted().exists()
    with pytest.raises(Refusal, match=r"dice.* placing"):
        weekend.placed()


def test_a_void_after_the_naming_is_noticed_and_the_captains_can_be_named_again(weekend, client):
    show = survive(weekend)
    weekend.run(name_captains)
    url, warning = reverse("draft", args=[weekend.season.pk]), "Survival has changed since"
    assert warning not in client.get(url).text
    void_match(actor=weekend.boss, match=show.matches.get(), reason="Wrong list", roll_again=False)
    assert warning in client.get(url).text
    assert warning in to_dos(weekend.boss, Season.current())[0].text
    weekend.run(unname_captains, reason="Voided")
    assert weekend.stage == Stage.NO_PLACING
    assert "Its roll was set aside" in client.get(url).text
    assert weekend.named().sides() == ["W1", "W2"]
    assert warning not in client.get(url).text


@pytest.mark.parametrize("count", [2, 3, 4])
def test_the_smallest_leagues_can_roll_a_survival(db, count):
    weekend = Weekend(wrestlers=count)
    survive(weekend)
    assert len(placing_of(weekend.season)) == count
    weekend.run(name_captains)
    weekend.run(start_draft)
    assert weekend.stage == (Stage.DONE if count == 2 else Stage.PICKING)


def test_a_league_of_over_a_hundred_chooses_who_enters(weekend, client):
    for number in range(94):
        make_wrestler(f"Extra {number}")
    with pytest.raises(Refusal, match=r"101 wrestlers.* 100"):
        weekend.run(book_survival)
    client.force_login(weekend.boss)
    url = reverse("draft-survival", args=[weekend.season.pk])
    ticked = client.get(url).context["form"].initial["wrestlers"]
    assert client.post(url, {"wrestlers": ticked}).status_code == 302
    assert weekend.season.shows.get(week=0).matches.get().entrants.count() == 100


def test_the_best_placed_lead_but_one_to_a_handler(weekend):
    Wrestler.objects.filter(name="W2").update(handler=weekend[1].handler)
    Wrestler.objects.filter(name="W3").update(handler=None)
    weekend.named().run(name_captains)
    assert weekend.sides() == ["W1", "W4"]
    assert [weekend[n].hp for n in (1, 2, 3, 4)] == [70, 60, 60, 70]
    assert LogEntry.objects.get(summary__startswith="named").reason == Says(
        "W2", "same handler", "W1", "W3", "no handler"
    )
    assert weekend.season.shows.filter(week__gte=1).count() == 6
    assert weekend.team(1).colour != weekend.team(2).colour


def test_too_few_captains_or_a_stale_preview_names_nobody(weekend):
    weekend.run(enter_placing, wrestlers=[weekend[1]])
    with pytest.raises(Refusal, match=r"2 captains.*gives 1"):
        weekend.run(name_captains)
    with pytest.raises(Refusal, match=r"no longer.* you saw"):
        weekend.placed().run(name_captains, seen=[weekend[1].pk, weekend[3].pk])
    assert weekend.sides() == []


def test_naming_is_undone_with_its_hp_but_not_once_picks_are_made(weekend):
    weekend.started().pick(3)
    with pytest.raises(Refusal, match="picks have begun"):
        weekend.run(unname_captains, reason="Oops")
    weekend.run(undo_pick)
    weekend.run(unname_captains, reason="Oops")
    assert (weekend.stage, weekend.sides(), weekend[1].hp) == (Stage.PLACED, [], 60)
    assert weekend.named()[1].hp == 70
