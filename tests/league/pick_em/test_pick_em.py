from datetime import timedelta
from unittest.mock import ANY

import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils import timezone

from league.pick_em.actions import make_picks
from league.pick_em.models import Prediction
from league.pick_em.table import pick_em_table, weeks_counted
from legion.core.models import LogEntry
from legion.core.refusals import Refusal
from legion.ops.backups.download import Unsealed
from matches.results.corrections import enter_ruling, enter_written_result, void_match
from matches.shows import actions as shows
from matches.shows.card import change_match, remove_match
from matches.shows.line_ups import substitute
from matches.shows.models import Show
from roster.accounts.actions import close_account
from tests.league.fans import browser_of, finish, pick, win
from tests.league.test_own_data import column, download
from tests.support.api import Api, failure, ok
from tests.support.people import make_handler
from tests.support.queries import queries_for
from tests.support.waiting import tasks_of
from tests.wording import Says


@pytest.fixture
def show(fed):
    fed.turn_on("pick_em")
    return fed.show(1, "A1 v B1", "A2 v B2", until="announced")


@pytest.fixture
def fan(db):
    return make_handler("superfan")


def table(fed):
    return [(row.rank, row.player.username, row.points) for row in pick_em_table(fed.season).rows]


def test_picks_score_on_publishing_and_follow_corrections(fed, show, fan):
    pick(fan, show, "A1", "A2")
    finish(fed, show, "A1", "B2", publish=False)
    assert table(fed) == []
    shows.publish_show(actor=fed.booker, show=show)
    assert table(fed) == [(1, "superfan", 1)]
    win(fed, show, "A2")
    assert table(fed) == [(1, "superfan", 2)]
    void_match(actor=fed.booker, match=show.matches.first(), reason="Oops", roll_again=False)
    assert table(fed) == [(1, "superfan", 1)]


@pytest.mark.parametrize("by", ["draw", "no-contest"])
def test_a_match_with_no_winner_scores_for_nobody(fed, show, fan, by):
    pick(fan, show, "A1")
    finish(fed, show, "A1", "A2")
    enter_ruling(actor=fed.booker, match=show.matches.first(), by=by, reason="So")
    assert table(fed) == [(1, "superfan", 0)]
    assert "nobody scores" in browser_of(None).get(reverse("pick-em-week", args=[show.pk])).text


def test_any_winner_of_the_zenith_scores_and_its_judge_is_marked(fed, fan):
    fed.turn_on("pick_em")
    zenith = fed.show(6, fed.booking("A1 v A2 v B1", "zenith"), until="announced")
    for player, name in ((fan, "A1"), (fed.booker, "B1"), (fed["A2"].handler, "A2")):
        pick(player, zenith, name)
    shows.lock_show(actor=fed.booker, show=zenith)
    enter_written_result(actor=fed.booker, match=zenith.matches.get(), winning_sides=[0, 2])
    shows.publish_show(actor=fed.booker, show=zenith)
    assert table(fed) == [(1, "booker", 1), (1, "superfan", 1), (3, "a2", 0)]
    page = browser_of(None).get(reverse("pick-em-week", args=[zenith.pk]))
    assert page.text.count("Own interest") == 1


def test_two_thirds_is_rounded_up():
    assert [weeks_counted(played) for played in range(8)] == [0, 1, 2, 2, 3, 4, 4, 5]


def test_the_worst_weeks_are_dropped_and_a_week_that_nobody_played_is_left_out(fed, fan, handler):
    fed.turn_on("pick_em")
    fed.show(1, "A1 v B1")
    for week, backed in {2: ["A1", "A2"], 3: ["A1", "B2"], 4: ["A1", "A2"]}.items():
        show = fed.show(week, "A1 v B1", "A2 v B2", until="announced")
        pick(fan, show, *backed)
        if week > 2:
            pick(handler, show, "A1", "A2")
        finish(fed, show, "A1", "A2")
    assert table(fed) == [(1, "handler", 4), (1, "superfan", 4)]
    rows = ok(Api().get(f"seasons/{fed.season.pk}/pick-em/"))["players"]
    assert [[w["week"] for w in row["weeks"] if w["dropped"]] for row in rows] == [[2], [3]]


def test_picks_close_at_the_deadline_though_the_sweep_is_late(fed, show, fan):
    pick(fan, show, "A1")
    Show.objects.filter(pk=show.pk).update(sheet_deadline=timezone.now() - timedelta(seconds=1))
    assert not Prediction.objects.visible_to(fed.booker).exists()
    late = browser_of(fan).post(reverse("pick-em-picks", args=[show.pk]), follow=True)
    assert "Those picks weren&#x27;t saved" in late.text
    with pytest.raises(Refusal, match="its picks are final"):
        pick(fan, show, "B1")
    assert fan.predictions.get().entrant.name == "A1"


def test_picks_close_at_the_deadline_though_the_lock_fails(show, fan, monkeypatch):
    monkeypatch.setattr("matches.shows.clock._to_lock", Show.objects.none())
    Show.objects.filter(pk=show.pk).update(sheet_deadline=timezone.now() - timedelta(seconds=1))
    with pytest.raises(Refusal, match="picks are closed"):
        pick(fan, show, "A1")


def test_only_a_weeks_counting_matches_can_be_picked(fed, fan):
    fed.turn_on("pick_em")
    show = fed.show(1, "A1 v B1", fed.booking("A2 v B2", is_exhibition=True), until="draft")
    with pytest.raises(Refusal, match="hasn't been announced"):
        pick(fan, show, "A1")
    shows.announce_show(actor=fed.booker, show=show)
    with pytest.raises(Refusal, match="isn't one to pick"):
        pick(fan, show, "A2")
    with pytest.raises(Refusal, match="isn't in match"):
        make_picks(actor=fan, show=show, picks={show.matches.first().pk: fed["A2"].pk})
    with pytest.raises(Refusal, match="season's weeks"):
        pick(fan, fed.season.shows.create(kind="special", state="announced"))


def everything_on_view(fed, show, fan, viewer):
    pages = [
        reverse("pick-em", args=[fed.season.pk]),
        reverse("pick-em-week", args=[show.pk]),
        reverse("pick-em-player", args=[fed.season.pk, fan.pk]),
        reverse("api-pick-em", args=[fed.season.pk]),
        reverse("api-pick-em-week", args=[show.pk]),
    ]
    client = browser_of(viewer)
    texts = [client.get(page).text for page in pages]
    return [[line for line in text.splitlines() if "csrf" not in line] for text in texts]


def test_picks_are_secret_until_the_lock_and_again_after_an_unlock(fed, show, fan, commissioner):
    blank, logged = everything_on_view(fed, show, fan, commissioner), LogEntry.objects.count()
    pick(fan, show, "A1")
    assert everything_on_view(fed, show, fan, commissioner) == blank
    assert LogEntry.objects.count() == logged
    assert list(Unsealed(commissioner).rows(Prediction)) == []

    shows.lock_show(actor=fed.booker, show=show)
    assert len(list(Unsealed(commissioner).rows(Prediction))) == 1
    [first, _] = ok(Api().get(f"shows/{show.pk}/pick-em/"))["matches"]
    assert [side["backers"] for side in first["sides"]] == [
        [{"id": fan.pk, "name": "superfan"}],
        [],
    ]
    with pytest.raises(Refusal, match="final"):
        pick(fan, show, "B1")

    shows.unlock_show(actor=fed.booker, show=show, reason="Too soon")
    assert fan.notices.filter(subject__contains="picks can change again").exists()
    pick(fan, show, "B1")
    assert everything_on_view(fed, show, fan, commissioner) == blank


def test_a_players_download_has_their_own_picks_alone(fed, show, fan, client):
    pick(fan, show, "A1")
    pick(fed.booker, show, "B1")
    assert column(download(client, fan)["predictions"], "entrant__name") == ["A1"]


def test_an_embargoed_result_shows_to_nobody(fed, show, fan):
    pick(fan, show, "A1", "A2")
    shows.lock_show(actor=fed.booker, show=show)
    viewers = (None, fan, fed.booker)
    before = [everything_on_view(fed, show, fan, viewer) for viewer in viewers]
    finish(fed, show, "A1", "B2", publish=False)
    assert [everything_on_view(fed, show, fan, viewer) for viewer in viewers] == before


def test_a_pick_follows_its_wrestler_across_a_swap_and_passes_to_a_substitute(fed, show, fan):
    pick(fan, show, "A1", "A2")
    first, second = show.matches.all()
    change_match(actor=fed.booker, match=first, booking=fed.booking("B1 v A1"))
    stand_in = fed.sign("Stand-in")
    substitute(actor=fed.booker, match=second, outgoing=fed["A2"], incoming=stand_in, reason="Ill")
    finish(fed, show, "A1", "Stand-in")
    assert table(fed) == [(1, "superfan", 2)]


def test_a_pick_lapses_when_its_wrestler_is_taken_off_and_its_player_is_told(fed, show, fan):
    pick(fan, show, "A1", "A2")
    assert not [task for task in tasks_of(fan) if "Pick'em" in task.text]
    first, second = show.matches.all()
    remove_match(actor=fed.booker, match=second)
    change_match(actor=fed.booker, match=first, booking=fed.booking("A2 v B1"))
    assert Says("1 match", "to pick", show) in [t.text for t in tasks_of(fan)]
    assert "has lapsed" in fan.notices.get().subject
    assert not fan.predictions.exists()


def test_the_form_keeps_the_other_picks_when_a_match_changes_under_it(fed, show, fan):
    first, second = show.matches.all()
    sent = {f"match-{first.pk}": fed["A1"].pk, f"match-{second.pk}": fed["B2"].pk}
    change_match(actor=fed.booker, match=first, booking=fed.booking("A2 v B1"))
    page = browser_of(fan).post(reverse("pick-em-picks", args=[show.pk]), sent).text
    assert "This match has just changed" in page
    assert f'value="{fed["B2"].pk}" checked' in page


def test_picks_through_the_api(fed, show, fan):
    api, path, match = Api(fan), f"shows/{show.pk}/picks/", show.matches.first().pk
    picks = {"picks": [{"match": match, "wrestler": fed["B1"].pk}]}
    assert ok(api.put(path, picks)) == ok(api.get(path)) == picks | {"version": ANY}
    assert failure(api.put(path, {"picks": picks["picks"] * 2}))[2] == ["picks"]
    assert ok(api.put(path, {"picks": []})) == {"picks": [], "version": ANY}


def test_with_the_rule_off_there_is_no_trace(fed, fan):
    show, client = fed.show(1, "A1 v B1", until="announced"), browser_of(fan)
    for url in ("/", show.get_absolute_url()):
        assert "/picks/" not in client.get(url).text
        assert not [sql for sql in queries_for(client, url) if "prediction" in sql]
    for name, pk in (
        ("pick-em", fed.season.pk),
        ("pick-em-picks", show.pk),
        ("api-picks", show.pk),
    ):
        assert client.get(reverse(name, args=[pk])).status_code == 404
    with pytest.raises(Refusal, match="house rule"):
        pick(fan, show, "A1")
    fed.turn_on("pick_em")
    for url in ("/", show.get_absolute_url()):
        assert reverse("pick-em-picks", args=[show.pk]) in browser_of(None).get(url).text


def test_picks_made_before_the_rule_is_turned_off_stay_secret_and_then_score(fed, show, fan):
    pick(fan, show, "A1")
    fed.turn_on(has_pick_em=False)
    url = reverse("pick-em", args=[fed.season.pk])
    assert browser_of(fed.booker).get(url).status_code == 404
    finish(fed, show, "A1", "A2")
    assert "superfan" in browser_of(None).get(url).text


def test_closing_an_account_removes_its_secret_picks_and_its_name(fed, show, fan):
    pick(fan, show, "A1")
    finish(fed, show, "A1", "A2")
    pick(fan, fed.show(2, "A1 v B1", until="announced"), "A1")
    close_account(handler=fan)
    assert Prediction.objects.count() == Prediction.objects.visible_to(AnonymousUser()).count() == 1
    assert table(fed) == [(1, f"Former handler {fan.pk}", 1)]


def test_more_players_and_matches_take_no_more_queries(fed, fan):
    fed.turn_on("pick_em")
    client, counts = browser_of(fan), []
    for week, card, crowd in ((1, ["A1 v B1"], 0), (2, ["A1 v B1", "A2 v B2"], 5)):
        show, names = fed.show(week, *card, until="announced"), [match[:2] for match in card]
        for player in (fan, *(make_handler(f"fan{n}") for n in range(crowd))):
            pick(player, show, *names)
        form = queries_for(client, reverse("pick-em-picks", args=[show.pk]))
        finish(fed, show, *names)
        pages = (
            reverse("pick-em", args=[fed.season.pk]),
            reverse("pick-em-week", args=[show.pk]),
            reverse("pick-em-player", args=[fed.season.pk, fan.pk]),
        )
        counts.append([len(form), *(len(queries_for(client, page)) for page in pages)])
    assert counts[0] == counts[1]
