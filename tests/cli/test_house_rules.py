import json

import pytest

from legion.engine.bout_json import bout_from_json
from tests.support.replies import exhibition_reply

SIDES = ("oph.txt", "citizen.txt", "--seed", "house")


def kinds(outcome):
    assert outcome.status == 0, outcome.err
    return {event["kind"] for event in json.loads(outcome.out)["events"]}


def dealt(outcome):
    return [len(one["cards"]) for one in json.loads(outcome.out)["events"] if "cards" in one]


@pytest.fixture
def ordered(folder):
    sheet = (folder / "oph.txt").read_text()
    moves = sheet.partition("Strategy List:")[2]
    text = f"Alignment: heel\nManager: Mr Vig\n{sheet}List: Late{moves}case: TURN>1 use Late\n"
    (folder / "oph.txt").write_text(text)


def test_sheets_roll_under_the_rules_that_are_named(legion):
    found = kinds(legion("roll", *SIDES, "--house", "cards,stamina", "--format", "json"))
    assert {"Dealt", "Exerted"} <= found
    assert "RefereeDrawn" not in found
    assert legion("roll", *SIDES, "--house", "none") == legion("roll", *SIDES)


def test_the_billing_and_a_manager_set_the_hands(legion, ordered):
    options = ("--house", "all", "--billing", "main-event", "--format", "json")
    rolled = legion("roll", *SIDES, *options)
    assert dealt(rolled) == [4, 3]
    assert "SwitchedList" in kinds(rolled)


def test_orders_that_play_no_part_get_a_warning(legion, ordered):
    assert "The list “Late” was left out" in legion("roll", *SIDES).err


def test_a_sheet_is_printed_back_with_its_orders(legion, ordered):
    tidy = legion("sheet", "oph.txt").out
    assert "\nList: Late\n" in tidy
    assert tidy.endswith("\ncase: TURN>1 use Late\n")
    assert legion("sheet", "-", stdin=tidy.encode()).out == tidy
    data = json.loads(legion("sheet", "oph.txt", "--format", "json", "--house", "cards").out)
    assert (data["alignment"], data["manager"], "orders" in data) == ("heel", True, False)


def test_a_time_limit_gives_draws(legion):
    rolled = legion("roll", *SIDES, "--time-limit", 5, "--hp", 250, "--format", "json")
    assert json.loads(rolled.out)["winner"] is None
    odds = legion("odds", *SIDES, "--time-limit", 20, "--matches", 200, "--format", "json")
    counts = json.loads(odds.out)
    assert 0 < counts["draws"] == 200 - sum(counts["wins"])


def test_options_change_a_cards_rules_and_keep_its_deck(legion):
    card = ("roll", "--card", "house-rules.json", "--format", "json")
    assert legion(*card, "--house", "all") == legion(*card)
    assert kinds(legion(*card, "--house", "stamina")).isdisjoint({"Dealt", "RefereeDrawn"})


@pytest.mark.parametrize("form", ["text", "bbcode", "markdown"])
def test_the_example_rolls_in_every_format(legion, form):
    status, out, err = legion("roll", "--card", "house-rules.json", "--format", form)
    assert (status, err) == (0, "")
    assert "Blind Barnaby" in out or "Hawkeye Hattie" in out


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--house", "card"], "'card' isn't a house rule: use cards, orders"),
        (["--house", ""], "isn't a house rule"),
        (["--house", "time-limit"], "--time-limit N"),
        (["--time-limit", "4"], "from 5 to 10,000"),
        (["--billing", "opener"], "add --house cards"),
    ],
)
def test_wrong_options_say_what_to_write(legion, options, words):
    status, out, err = legion("roll", *SIDES, *options)
    assert (status, out) == (2, "")
    assert words in err


@pytest.mark.parametrize("time_limit", [5, 400])
def test_a_match_under_house_rules_is_verified_and_a_changed_rule_is_not(
    legion, folder, time_limit
):
    bout = json.loads((folder / "house-rules.json").read_text())
    bout["rules"]["time_limit"] = time_limit
    reply = exhibition_reply(bout_from_json(bout))
    assert (reply["result"]["winner"] is None) == (time_limit == 5)
    assert legion("verify", "-", stdin=json.dumps(reply).encode()).status == 0
    del reply["bout"]["rules"]["stamina"]
    assert legion("verify", "-", stdin=json.dumps(reply).encode()).status == 1
