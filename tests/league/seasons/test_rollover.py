from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from threading import Barrier
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.forms import model_to_dict
from django.urls import reverse
from django.utils import timezone

from league.awards.cup import award_cup
from league.awards.honours import confirm_season_awards
from league.awards.weekly import give_weekly_award
from league.draft.survival import enter_placing
from league.entries.actions import name_winners
from league.seasons.rollover import prospects_of, roll_over, say_returning, undo_rollover
from legion.core.models import League
from legion.core.refusals import Refusal
from legion.engine.progression import Award
from matches.results.corrections import enter_ruling, void_match
from matches.shows.actions import publish_show
from roster.accounts.models import Role
from roster.seasons.models import Season
from roster.teams.actions import form_team
from roster.wrestlers.awards import give_award
from roster.wrestlers.careers import set_status
from roster.wrestlers.models import LedgerEntry, Wrestler
from roster.wrestlers.points import share_out_again, spend_point
from tests.league.playing import book_zenith, overturn, play, waiting
from tests.support.leagues import Fed
from tests.support.people import make_handler, make_wrestler
from tests.wording import Says, lines_of


@pytest.fixture
def asking(fed, commissioner):
    return {"actor": commissioner, "season": fed.season}


def give(actor, wrestler, award):
    give_award(actor=actor, wrestler=wrestler, award=award, reason="Earned", form_token=award)


def test_the_rulebooks_example(db, commissioner):
    fed = Fed(weeks=["challenge", "challenge", "zenith"])
    asking, path = {"actor": commissioner, "season": fed.season}, [fed["A1"].hp]
    give(commissioner, fed["A1"], Award.CAPTAIN)
    path.append(fed["A1"].hp)
    for week in (1, 2):
        show = play(fed, week, "A1 v B1")
        give_weekly_award(actor=fed.booker, show=show, wrestler=fed["A1"])
    path.append(fed["A1"].hp)
    assert "2 attribute points" in waiting(fed["A1"].handler)
    match = book_zenith(fed, 3)
    name_winners(actor=fed.booker, match=match, winners=[fed["A1"]])
    publish_show(actor=fed.booker, show=match.show)
    path.append(fed["A1"].hp)
    assert "4 attribute points" in waiting(fed["A1"].handler)
    confirm_season_awards(**asking)
    path.append(fed["A1"].hp)
    assert "be back next season" in waiting(fed["A1"].handler)
    say_returning(actor=fed["A1"].handler, wrestler=fed["A1"])
    assert "be back next season" not in waiting(fed["A1"].handler)
    promised = prospects_of(fed.season)[0]
    roll_over(**asking)
    assert [*path, fed["A1"].hp] == [60, 70, 76, 81, 87, 74]
    assert (fed["A1"].hp, fed["A1"].level, fed["A1"].points) == (promised.hp, promised.level, 18)
    assert "share out the 18 points" in waiting(fed["A1"].handler)


def test_everyone_returns_but_those_who_said_no_and_arent_ticked(fed, asking, client):
    say_returning(actor=fed["A1"].handler, wrestler=fed["A1"])
    for name in ("A2", "B1"):
        say_returning(actor=fed.booker, wrestler=fed[name], returning=False)
    client.force_login(asking["actor"])
    url = reverse("rollover", args=[fed.season.pk])
    assert Says("Dunn Cup", "hasn't been given") in lines_of(client.get(url).text)
    reply = client.post(url, {"also_returning": [fed["B1"].pk]}, follow=True)
    assert "Undo the rollover" in reply.text
    assert [w.name for w in Wrestler.objects.bookable()] == ["A1", "B1", "B2"]


def test_nobody_is_left_behind_whom_the_preview_showed_as_returning(fed, asking, client):
    client.force_login(asking["actor"])
    url = reverse("rollover", args=[fed.season.pk])
    sent = {"saw": client.get(url).context["leavers"].version}
    say_returning(actor=fed.booker, wrestler=fed["A2"], returning=False)
    assert "changed after you last looked" in client.post(url, sent).text
    assert Season.current() == fed.season


def test_with_no_answers_the_whole_roster_returns(fed, asking):
    roll_over(**asking)
    assert Wrestler.objects.bookable().count() == 4


def test_a_voided_match_holds_up_the_awards_and_the_rollover(db, client, commissioner):
    fed = Fed(weeks=["challenge"])
    match = play(fed, 1, "A1 v B1", "A2 v B2").matches.first()
    void_match(actor=fed.booker, match=match, reason="Misread", roll_again=False)
    steps = (confirm_season_awards, award_cup, roll_over)
    for step in steps:
        with pytest.raises(Refusal, match=r"A1 vs. B1 \(Week 1.* no result"):
            step(actor=commissioner, season=fed.season)
    client.force_login(commissioner)
    for route in ("rollover", "season-awards"):
        page = client.get(reverse(route, args=[fed.season.pk])).text
        assert Says("until", "voided match", "result") in lines_of(page)
        assert "Every week" not in page
    enter_ruling(actor=fed.booker, match=match, by="no-contest", reason="No time left")
    for step in steps:
        step(actor=commissioner, season=fed.season)
    assert Season.current().number == 2


def test_it_waits_for_a_show_under_way_and_then_closes_the_season(fed, asking):
    match = play(fed, 1, "A1 v B1").matches.get()
    show = fed.show(2, "A1 v B1", until="rolled")
    with pytest.raises(Refusal, match=r"Week 2.* is under way"):
        roll_over(**asking)
    publish_show(actor=fed.booker, show=show)
    roll_over(**asking)
    with pytest.raises(Refusal, match="rolled over"):
        overturn(fed, match)
    with pytest.raises(Refusal, match="rolled over"):
        give_weekly_award(actor=fed.booker, show=show, wrestler=fed["A1"])


def test_every_setting_is_copied_and_the_schedule_moves_on(fed, asking):
    zone, league = ZoneInfo("America/New_York"), League.current()
    league.time_zone = zone.key
    league.save()
    Season.objects.update(
        starting_hp=50,
        weeks=["roulette", "zenith"],
        pick_minutes=None,
        move_caps={"5": 2},
        first_deadline=datetime(2024, 7, 7, 20, tzinfo=zone),
        schedule_zone=zone.key,
    )
    following = roll_over(**asking)
    old, new = model_to_dict(fed.season), model_to_dict(following)
    differing = {name for name in old if old[name] != new[name]}
    assert differing == {"id", "number", "name", "first_deadline", "resharing_open", "finished_at"}
    assert [show.kind for show in following.shows.all()] == ["roulette", "zenith"]
    deadline = following.shows.first().sheet_deadline
    assert f"{deadline.astimezone(zone):%a %H:%M}" == "Sun 20:00"
    assert timedelta(days=13) < deadline - timezone.now() < timedelta(days=22)


@pytest.mark.django_db(transaction=True)
def test_twenty_rollovers_at_once_make_one_season():
    fed, boss, start = Fed(), make_handler("boss", Role.COMMISSIONER), Barrier(20)
    give(boss, fed["A1"], Award.CAPTAIN)

    def press(_):
        try:
            season = Season.objects.get(number=1)
            start.wait(timeout=60)
            return roll_over(actor=boss, season=season).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(20) as pool:
        assert len(set(pool.map(press, range(20)))) == 1
    assert (Season.objects.count(), fed["A1"].hp) == (2, 65)
    assert LedgerEntry.objects.filter(kind="carry-over").count() == 4


def test_undoing_restores_everyone_and_keeps_newcomers(fed, asking):
    boss, a1 = asking["actor"], {"actor": fed["A1"].handler, "wrestler": fed["A1"]}
    give(boss, fed["A1"], Award.CAPTAIN)
    spend_point(attribute="STR", to=6, **a1)
    set_status(actor=boss, wrestler=fed["B2"], status="inactive", reason="Away")
    say_returning(actor=boss, wrestler=fed["B1"], returning=False)
    before, ledger = list(Wrestler.objects.values()), list(LedgerEntry.objects.values())

    following = roll_over(**asking)
    share_out_again(attributes={"STR": 3, "SPD": 5, "AGY": 8}, **a1)
    Season.objects.filter(pk=following.pk).update(starting_hp=50)
    newcomers = [make_wrestler("Y New"), make_wrestler("Z Moved", hp=77, level=2)]
    enter_placing(actor=boss, season=following, wrestlers=[fed["A1"], *newcomers])
    for _ in range(2):
        undo_rollover(**asking)

    assert (Season.current(), Season.current().finished_at) == (fed.season, None)
    assert list(Wrestler.objects.values())[:4] == before
    assert list(LedgerEntry.objects.exclude(wrestler__in=newcomers).values()) == ledger
    assert list(Wrestler.objects.values_list("hp", flat=True))[4:] == [60, 77]
    assert roll_over(**asking).number == 2
    assert fed["A1"].hp == 65


@pytest.mark.parametrize("words", ["draft of Season 2 has begun", "announced", "Revoke it first"])
def test_it_cant_be_undone_once_the_new_season_is_going(fed, asking, words):
    following = roll_over(also_returning=Wrestler.objects.all(), **asking)
    if "draft" in words:
        form_team(following, "Early Birds")
    elif words == "announced":
        fed.season = following
        fed.show(1, "A1 v B1", until="announced")
    else:
        give(asking["actor"], fed["A1"], Award.WEEKLY)
    with pytest.raises(Refusal, match=words):
        undo_rollover(**asking)
    assert Season.current() == following
