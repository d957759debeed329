import json
import re

import pytest

from legion.engine.card_file import MAX_CARD_BYTES
from tests.engine.bouts import DATA, example_json

SHEETS = ("oph.txt", "citizen.txt")


def card(data):
    return json.dumps(data).encode()


def unseeded():
    return {key: value for key, value in example_json().items() if key != "dice"}


def test_the_example_card_prints_the_rulebooks_transcript(legion):
    transcript = (DATA / "example" / "transcript.txt").read_text()
    assert legion("roll", "--card", "rulebook-bout.json") == (0, transcript, "")


def test_a_list_of_bouts_prints_a_list_of_results(legion):
    known = [json.loads(line) for line in (DATA / "conformance.jsonl").read_bytes().splitlines()]
    bouts = card([one["bout"] for one in known])
    results = json.loads(legion("roll", "--card", "-", "--format", "json", stdin=bouts).out)
    assert all(result.pop("events") for result in results)
    assert results == [one["result"] for one in known]


@pytest.mark.parametrize(
    ("markup", "heading"), [("text", "Match:"), ("bbcode", "[b]Match:"), ("markdown", "**Match:")]
)
def test_transcripts_on_a_card_stand_a_blank_line_apart(legion, markup, heading):
    transcripts = legion("roll", "--card", "card.json", "--format", markup).out.split("\n\n")
    assert [text.startswith(heading) for text in transcripts] == [True, True]


def test_a_drawn_seed_rolls_the_same_match_again_and_leaves_json_alone(legion):
    first = legion("roll", *SHEETS, "--format", "json")
    seed = re.fullmatch(r"Seed: (\w+)\n", first.err)[1]
    assert json.loads(first.out)["winner"] in (0, 1)
    assert legion("roll", *SHEETS, "--format", "json", "--seed", seed) == (0, first.out, "")


def test_each_unseeded_bout_on_a_card_gets_its_own_seed(legion):
    err = legion("roll", "--card", "-", stdin=card([unseeded()] * 2)).err
    assert len(set(re.findall(r"Seed for bout [12]: (\w+)", err))) == 2


@pytest.mark.parametrize("seed", ["week 1", ""])
@pytest.mark.parametrize("own", [{"seed": "its own"}, {"dice": [1]}])
def test_the_seed_option_overrides_a_bouts_seed_or_dice(legion, own, seed):
    from_card = legion("roll", "--card", "-", "--seed", seed, stdin=card(unseeded() | own))
    assert from_card == legion("roll", *SHEETS, "--hp", 40, "--seed", seed)
    assert (from_card.status, from_card.err) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "title"),
    [
        ("oph.txt+c.txt citizen.txt", "Tag Team"),
        ("oph.txt --type tornado citizen.txt+c.txt", "Tornado"),
        ("oph.txt --hp 9 citizen.txt --seed 1 c.txt", "Three-Way"),
    ],
)
def test_the_type_follows_from_the_sides_and_options_go_anywhere(legion, arguments, title):
    assert legion("roll", *arguments.split()).out.startswith(f"Match: {title}")


@pytest.mark.parametrize(
    ("options", "falls"),
    [
        ("", 1),
        ("--elimination", 2),
        ("--type battle-royal", 2),
        ("--type battle-royal --no-elimination", 1),
    ],
)
def test_elimination_can_be_turned_on_and_off(legion, options, falls):
    out = legion("roll", *SHEETS, "c.txt", "--format", "json", *options.split()).out
    assert len(json.loads(out)["falls"]) == falls


def test_the_check_option_sets_the_rule(legion):
    each = card(unseeded() | {"seed": "s", "rules": {"check": "each"}})
    command = ("roll", *SHEETS, "--hp", 40, "--seed", "s")
    assert legion(*command, "--check", "each") == legion("roll", "--card", "-", stdin=each)
    assert legion(*command, "--check", "each") != legion(*command)


def test_a_plus_in_a_files_name_does_not_split_it(legion, folder):
    (folder / "oph.txt").rename("c++ oph.txt")
    out = legion("roll", "c++ oph.txt+c.txt", "citizen.txt", "--format", "json").out
    assert list(json.loads(out)["hp"]) == ["OPH", "Cinder", "Citizen"]


def test_a_faulty_card_names_every_faulty_bout_and_prints_no_results(legion):
    bouts = [example_json(), example_json() | {"dice": [6, 1]}, example_json(), {}]
    status, out, err = legion("roll", "--card", "-", "--format", "json", stdin=card(bouts))
    assert (status, out) == (1, "")
    assert "Bout 2: The dice ran out: roll 3" in err
    assert set(re.findall(r"Bout (\d)", err)) == {"2", "4"}


def test_the_problems_of_every_sheet_are_listed(legion):
    bad = [DATA / "sheets" / name for name in ("three-mistakes.txt", "misspelt-move.txt")]
    status, out, err = legion("roll", *bad)
    assert (status, out) == (1, "")
    assert all(f"{path}: Line" in err for path in bad)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("oph.txt oph.txt", 1, "names must be unique"),
        ("oph.txt citizen.txt --type tag", 1, "A tag match needs"),
        pytest.param("oph.txt " * 101, 1, "the limit is 100", id="101 sides"),
        ("oph.txt", 2, "two or more sides"),
        ("oph.txt+ citizen.txt", 2, "a file name is missing"),
        ("- -", 2, "only one sheet"),
        ("oph.txt nobody.txt", 2, "nobody.txt: There is no such file"),
        ("oph.txt .", 2, "it is a folder"),
        pytest.param("oph.txt a+" + "b" * 5000, 2, "no such file", id="long name"),
        ("oph.txt citizen.txt --hp 251", 2, "from 1 to 250"),
        ("oph.txt citizen.txt --seed \udcff", 2, "valid Unicode"),
        ("oph.txt --card card.json", 2, "not both"),
        ("--card card.json --type tag", 2, "name their own type"),
        ("--card oph.txt", 2, "no JSON"),
    ],
)
def test_bad_arguments_get_a_message_and_a_status(legion, arguments, status, message):
    outcome = legion("roll", *arguments.split())
    assert (outcome.status, outcome.out) == (status, "")
    assert message in outcome.err


def test_an_oversized_card_is_refused(legion, folder):
    with (folder / "big.json").open("wb") as file:
        file.truncate(MAX_CARD_BYTES + 1)
    status, _, err = legion("roll", "--card", "big.json")
    assert status == 2
    assert "the limit is 64 MB" in err


@pytest.mark.parametrize("arguments", [("--card", "-"), ("\x1b[2J", "oph.txt"), ("--\x1b[2J",)])
def test_errors_spell_out_control_characters(legion, arguments):
    err = legion("roll", *arguments, stdin=card({"\x1b[2J\ud800": 1})).err
    assert "1b[2J" in err
    assert "\x1b" not in err
