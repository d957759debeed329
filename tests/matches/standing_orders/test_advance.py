"""Orders in advance."""

import pytest

from league.seasons.rollover import roll_over, undo_rollover
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.sheets.unfinished import format_entries
from legion.engine.strategy_json import strategy_to_json
from matches.results.models import Outcome
from matches.shows import actions as shows
from matches.shows.line_ups import file_list, substitute
from matches.standing_orders.advance import file_in_advance, withdraw_advance_list
from matches.standing_orders.models import AdvanceList
from tests.matches.standing_orders.orders import (
    backwards,
    give_orders,
    learn_a_move,
    locked_list,
    locked_sheet,
    own,
    text_of,
    told,
    with_a_new_move,
)
from tests.support.api import Api, failure, ok
from tests.support.tabs import Tab
from tests.wording import Says, lines_of


@pytest.fixture
def wrestler(fed):
    fed.turn_on("advance_orders")
    file_in_advance(**own(fed["A1"]), show=fed.week(2), strategy=backwards(fed["A1"]))
    return fed["A1"]


def test_a_list_is_used_in_its_week_alone(wrestler, fed):
    used = [locked_list(fed.show(week, "A1 v B1"), wrestler) for week in (1, 2, 3)]
    usual = wrestler.strategy_list
    assert used == [usual, usual[::-1], usual]
    assert fed["A1"].strategy_list == usual


def test_a_substitute_brings_the_list_that_they_filed(wrestler, fed):
    show = fed.show(2, "A2 v B1", until="locked")
    match = show.matches.get()
    substitute(actor=fed.booker, match=match, outgoing=fed["A2"], incoming=wrestler, reason="Ill.")
    assert locked_list(show, wrestler) == backwards(wrestler)


def test_it_is_fixed_by_the_lock_and_freed_by_an_unlock(wrestler, fed):
    show, staff = fed.show(2, "A1 v B1", until="locked"), {"actor": fed.booker}
    with pytest.raises(Refusal, match="its lists are fixed"):
        withdraw_advance_list(**own(wrestler), show=show)
    by_post = with_a_new_move(wrestler.strategy_list)
    file_list(
        **staff, match=show.matches.get(), wrestler=wrestler, strategy=by_post, reason="Post."
    )
    assert locked_list(show, wrestler) == by_post
    shows.unlock_show(**staff, show=show, reason="Too soon.")
    shows.lock_show(**staff, show=show)
    assert locked_list(show, wrestler) == backwards(wrestler)
    shows.unlock_show(**staff, show=show, reason="Again.")
    withdraw_advance_list(**own(wrestler), show=show)
    shows.lock_show(**staff, show=show)
    assert locked_list(show, wrestler) == wrestler.strategy_list


def test_it_keeps_its_own_moves_and_conditional_orders_follow_them(wrestler, fed, client):
    fed.turn_on("orders")
    filed = backwards(wrestler)
    learn_a_move(wrestler)
    give_orders(wrestler)
    client.force_login(wrestler.handler)
    assert "Its moves differ" in text_of(client.get(f"/wrestlers/{wrestler.pk}/advance/"))
    show = fed.show(2, "A1 v B1")
    assert locked_list(show, wrestler) == filed
    assert locked_sheet(show, wrestler)["orders"]["lists"][0]["strategy"] == strategy_to_json(filed)
    assert Outcome.objects.published().count() == 1


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"move_caps": {"1": 0}}, "allows 0 of level 1"),
        ({"has_advance_orders": False}, "no longer"),
    ],
)
def test_one_that_cant_be_used_gives_way_and_the_handler_is_told(wrestler, fed, change, why):
    fed.turn_on(**change)
    assert locked_list(fed.show(2, "A1 v B1", until="locked"), wrestler) == wrestler.strategy_list
    [notice] = told(wrestler.handler, "wasn't used")
    assert why in notice.body


def test_the_handler_is_warned_beforehand(wrestler, fed, client):
    client.force_login(wrestler.handler)
    typed = {"finisher": "The End", "strategy_text": format_entries(wrestler.strategy_list)}
    saved = client.post(f"/wrestlers/{wrestler.pk}/moves/", typed, follow=True)
    assert Says("still use", "filed") in lines_of(text_of(saved))
    fed.turn_on(move_caps={"1": 0})
    assert "can't be used" in text_of(client.get("/"))


def test_only_the_handler_files_and_only_a_legal_list(wrestler, fed):
    week = fed.week(3)
    with pytest.raises(NotAllowed):
        file_in_advance(
            actor=fed.booker, wrestler=wrestler, show=week, strategy=backwards(wrestler)
        )
    with pytest.raises(Refusal, match="has 3 entries"):
        file_in_advance(**own(wrestler), show=week, strategy=backwards(wrestler)[:3])


def test_the_page_keeps_what_was_typed_through_a_clash_and_a_lock(wrestler, fed, client):
    client.force_login(wrestler.handler)
    url = f"/wrestlers/{wrestler.pk}/advance/{fed.week(3).pk}/"
    text = format_entries(with_a_new_move(wrestler.strategy_list))
    typed, tab = {"strategy_text": text}, Tab(client, url)
    file_in_advance(**own(wrestler), show=fed.week(3), strategy=backwards(wrestler))
    assert tab.press("File the list", **typed).asks
    assert tab.press("Keep mine").moved_on
    assert fed.week(3).advance_lists.get().strategy[0]["name"] == "Big Hello"
    fed.show(3, "A1 v B1", until="locked")
    late = client.post(url, typed)
    assert "its lists are fixed" in text_of(late)
    assert late.context["form"]["strategy_text"].value() == text


def test_filed_lists_dont_stand_in_the_way_of_undoing_a_rollover(wrestler, fed, commissioner):
    following = roll_over(actor=commissioner, season=fed.season, also_returning=[wrestler])
    file_in_advance(**own(wrestler), show=following.shows.get(week=1), strategy=backwards(wrestler))
    undo_rollover(actor=commissioner, season=fed.season)
    assert [filed.show for filed in AdvanceList.objects.all()] == [fed.week(2)]


def test_by_the_api(wrestler, fed):
    api, path = Api(wrestler.handler), f"shows/{fed.week(1).pk}/advance-lists/{wrestler.pk}/"

    def weeks():
        listed = ok(api.get(f"wrestlers/{wrestler.pk}/advance-lists/"))
        return [one["week"] for one in listed["results"]]

    assert ok(api.put(path, {"strategy": wrestler.strategy}))["problem"] is None
    assert weeks() == [1, 2]
    assert failure(api.put(path, {"strategy": []})) == (422, "refused", ["strategy"])
    ok(api.delete(path))
    assert weeks() == [2]
