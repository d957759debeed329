"""Writing conditional orders, and keeping them when the moves change."""

from itertools import product
from random import Random
from unittest.mock import ANY

import pytest

from legion.core.refusals import Refusal
from legion.engine.house.cases import SIGNS, read_case
from legion.engine.house.corner import NamedList, Orders
from legion.engine.house.house_json import orders_to_json
from legion.engine.sheets.unfinished import format_entries
from matches.results.models import Outcome
from matches.shows.line_ups import file_list
from matches.standing_orders.conditional import remove_list, save_list, set_lines, stand_in_notes
from matches.standing_orders.reading_back import read_back
from roster.wrestlers.editing import set_strategy
from tests.matches.standing_orders.orders import (
    LINE,
    backwards,
    give_orders,
    learn_a_move,
    locked_sheet,
    own,
    text_of,
    with_a_new_move,
)
from tests.support.api import Api, failure, ok
from tests.support.leagues import roll_now
from tests.support.tabs import Tab
from tests.wording import Says, lines_of


@pytest.fixture
def wrestler(fed, client):
    fed.turn_on("orders")
    give_orders(fed["A1"])
    client.force_login(fed["A1"].handler)
    return fed["A1"]


def read(*tests):
    return read_back(Orders((NamedList("B", ()),), tuple(f"{one} use B" for one in tests)), 60)


def test_a_line_is_read_back_in_plain_words():
    [line] = read("HP<=30 FINISHER=spent TYPE!=battle-royal").lines
    assert line.words == Says(
        "your HP", "at most 30", "finisher is spent", "isn't a battle royal", "“B”"
    )


@pytest.mark.parametrize(
    ("tests", "warning"),
    [
        (["HP>60"], "can never hold: you start on 60 HP"),
        (["MISSES>=3"], "can never hold: the advantage passes at 3 misses"),
        (["TURN=0"], "can never hold: turns count from 1"),
        (["HP<20 HP>30"], "rule each other out"),
        (["FINISHER!=spent FINISHER!=ready"], "rule each other out"),
        (["HP<=10", "FOE>9", "HP<=30"], "never decides: whenever it holds so does line 3,"),
        (["HP<=30", "FOE>9", "TYPE=tag HP>50", "FOE<10"], "so does line 2 or 4"),
    ],
)
def test_a_line_that_never_comes_into_play_is_pointed_out(tests, warning):
    [only] = [line.warning for line in read(*tests).lines if line.warning]
    assert only.startswith("Line 1 ")
    assert warning in only


def test_a_list_that_no_working_line_uses_is_pointed_out():
    assert read().unused_lists == read("HP>99").unused_lists == ["B"]
    assert read("HP<=30", "HP<=10").warnings == []


def test_the_warnings_agree_with_trying_every_situation():
    random, subjects = Random(8), ("HP", "TURN", "MISSES")
    situations = [
        dict(zip(subjects, values, strict=True))
        for values in product(range(1, 9), range(1, 9), range(3))
    ]

    def condition():
        return f"{random.choice(subjects)}{random.choice(list(SIGNS))}{random.randrange(6)}"

    for _ in range(60):
        lines = read(*(f"{condition()} {condition()}" for _ in range(6))).lines
        cases = {line.number: read_case(line.typed, ["B"]) for line in lines}
        deciders = {
            max((number for number, case in cases.items() if case.holds(facts)), default=None)
            for facts in situations
        }
        assert {line.number for line in lines if not line.warning} == deciders - {None}


def test_the_builder_adds_a_line_and_saves_nothing_until_asked(wrestler, fed, client):
    url = f"/wrestlers/{wrestler.pk}/orders/"
    built = {"subject_1": "TURN", "sign_1": ">", "value_1": "20", "use": "Main", "cases": LINE}
    reply = client.post(url, built | {"do": "check"})
    both = (LINE, "case: TURN>20 use Main")
    assert reply.context["form"]["cases"].value() == "\n".join(both)
    assert Says("turn", "over 20", "“Main”") in lines_of(text_of(reply))
    assert fed["A1"].orders.cases == (LINE,)
    client.post(url, built | {"do": "save"})
    assert fed["A1"].orders.cases == both


@pytest.mark.parametrize("button", ["check", "save"])
def test_errors_name_the_line_and_keep_what_was_typed(wrestler, fed, client, button):
    typed = "hp<9 use main\r\n\r\nMOOD=<b>grim</b> use Main\r\nHP<5 use Nothing"
    reply = client.post(f"/wrestlers/{wrestler.pk}/orders/", {"cases": typed, "do": button})
    form = reply.context["form"]
    assert [problem[:6] for problem in form.errors["cases"]] == ["Line 2", "Line 3"]
    assert form["cases"].value() == typed.replace("\r\n\r\n", "\n").replace("\r", "")
    assert "<b>grim" not in text_of(reply)
    assert fed["A1"].orders.cases == (LINE,)


def test_a_half_built_or_overlong_entry_is_refused(wrestler, client):
    url = f"/wrestlers/{wrestler.pk}/orders/"
    assert "Choose one" in text_of(client.post(url, {"subject_1": "HP", "cases": LINE}))
    assert "the limit is 20" in text_of(client.post(url, {"cases": "HP<1 use Main\n" * 21}))
    assert "at most 8000" in text_of(client.post(url, {"cases": "x" * 8001}))


def test_a_stale_tab_is_shown_the_other_save_first(wrestler, fed, client):
    url = f"/wrestlers/{wrestler.pk}/orders/"
    tab = Tab(client, url)
    set_lines(**own(wrestler), lines=["TURN>7 use Desperation"])
    assert (
        "<dd>case: TURN&gt;7 use Desperation"
        in tab.press("Save the lines", cases="HP<5 use Main").text
    )
    assert fed["A1"].orders.cases == ("case: TURN>7 use Desperation",)
    tab.press("Keep mine")
    assert fed["A1"].orders.cases == ("case: HP<5 use Main",)


def test_a_list_is_of_the_same_moves_under_a_name_of_its_own(wrestler, fed, client):
    url = f"/wrestlers/{wrestler.pk}/orders/lists/2/"
    shown = Tab(client, url)["shown"]

    def save(name, moves):
        typed = {"name": name, "strategy_text": format_entries(moves), "shown": shown}
        return client.post(url, typed)

    moves = wrestler.strategy_list
    assert "isn't on the main list" in text_of(save("Cruise", with_a_new_move(moves)))
    assert "must use every move" in text_of(save("Cruise", moves[:-1]))
    assert "Two lists are called" in text_of(save("main", moves))
    assert save("Cruise", moves).status_code == 302
    assert "changed in another tab" in text_of(save("Coast", moves))
    assert [other.name for other in fed["A1"].orders.lists] == ["Desperation", "Cruise"]
    with pytest.raises(Refusal, match="3 lists at most"):
        save_list(**own(wrestler), place=2, name="Fourth", strategy=moves)


def test_lines_follow_a_renamed_list_and_hold_on_to_it(wrestler):
    save_list(**own(wrestler), place=0, name="Last Stand", strategy=backwards(wrestler))
    assert wrestler.orders.cases == ("case: HP<=30 FOE>20 use Last Stand",)
    with pytest.raises(Refusal, match="Line 1 uses"):
        remove_list(**own(wrestler), name="Last Stand")
    set_lines(**own(wrestler), lines=[])
    remove_list(**own(wrestler), name="Last Stand")
    assert wrestler.orders == Orders()


def test_a_new_move_stands_in_and_the_handler_is_told(wrestler, fed, client):
    before, old = wrestler.orders, wrestler.strategy_list
    typed = {"finisher": "The End", "strategy_text": format_entries(with_a_new_move(old))}
    reply = client.post(f"/wrestlers/{wrestler.pk}/moves/", typed, follow=True)
    assert Says("Big Hello", "stands in", old[0].name) in lines_of(text_of(reply))
    assert Says("moves", "A1", "changed") in lines_of(text_of(client.get("/")))
    assert fed["A1"].orders.lists[0].strategy == with_a_new_move(old)[::-1]

    set_lines(**own(wrestler), lines=[LINE])
    set_strategy(**own(wrestler), strategy=old)
    assert wrestler.orders == before

    learn_a_move(wrestler)
    save_list(**own(wrestler), place=0, name="Desperation", strategy=backwards(wrestler))
    assert stand_in_notes(wrestler) == []


def test_a_show_rolls_with_them_after_the_moves_change_and_staff_file_a_list(wrestler, fed):
    give_orders(wrestler, "TURN>=1 use Desperation")
    old = wrestler.strategy_list
    learn_a_move(wrestler)
    show = fed.show(1, "A1 v B1", until="locked")
    assert locked_sheet(show, wrestler)["orders"] == orders_to_json(wrestler.orders)
    match = show.matches.get()
    file_list(actor=fed.booker, match=match, wrestler=wrestler, strategy=old, reason="By post.")
    assert locked_sheet(show, wrestler)["orders"] == orders_to_json(wrestler.orders_as_saved)
    roll_now(actor=fed.booker, show=show)
    assert Outcome.objects.get().bout["sides"][0][0]["orders"]["cases"]


def test_by_the_api(wrestler):
    api, path = Api(wrestler.handler), f"wrestlers/{wrestler.pk}/conditional-orders/"
    sent = orders_to_json(wrestler.orders)
    assert ok(api.get(path)) == sent | {"warnings": [], "version": ANY}
    reply = ok(api.put(path, sent | {"cases": ["hp > 99 use desperation"]}))
    assert reply["cases"] == ["case: HP>99 use Desperation"]
    assert len(reply["warnings"]) == 2
    refused = api.put(path, sent | {"cases": [LINE, "nonsense"]})
    assert failure(refused) == (422, "refused", ["cases"])
    assert refused.json()["detail"].startswith("Line 2")
