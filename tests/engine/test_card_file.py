import json

import pytest

from legion.engine.bout import MAX_DICE
from legion.engine.card_file import CardFile
from legion.engine.errors import UnreadableError

BOUTS = [{"seed": "Señor’s week", "sides": [[1], [2]]}, {"seed": "```"}]
SAVED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n".replace("\n", "\n\n").encode(),
    "a code fence": lambda text: f"```json\n{text}\n```\n".encode(),
    "a fence in a post": lambda text: f"# Week 1\n\n~~~\n{text}\n~~~\nGood luck!".encode(),
    "a forum's code tag": lambda text: f"[b]Week 1[/b]\n[CODE]{text}[/CODE]".encode(),
    "a title": lambda text: f"Week 1\n\n{text}".encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("content", [BOUTS, BOUTS[0]], ids=["list", "bout"])
def test_a_card_saved_another_way_reads_the_same(save, content):
    card = CardFile(save(json.dumps(content, indent=2, ensure_ascii=False)))
    assert card.is_list == (content is BOUTS)
    assert list(card) == (BOUTS if card.is_list else [content])


def test_a_seed_keeps_characters_that_look_like_line_ends():
    bout = {"seed": "a\u2028b\x85c"}
    assert list(CardFile(json.dumps(bout, ensure_ascii=False).encode())) == [bout]


def test_an_empty_list_has_no_bouts():
    assert list(CardFile(b"[ ]\n")) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no JSON here"),
        ("Name: OPH\nSTR: 5\n", "no JSON here"),
        ('{"a": 1\n "b": 2}', "Line 2, column 2: .* comma"),
        ('```\n{"a": 1,\n}\n```', "no comma before a closing bracket"),
        ("[{},\n]", "Line 2.* no comma before a closing bracket"),
        ("[{}\n{}]", "Line 2.* comma"),
        ("[{}", "the file ends"),
        ('{"a": "b\n}', "Line 1.* quote"),
        ("{\n“a”: 1}", "Line 2.* curly quote"),
        ("{'a': 1}", "double quotes"),
        ('{"a": True}', "lower case"),
        ('{\n// opener\n"a": 1}', "Line 2.* comments"),
        ("{}\n{}", "Line 2.* one list"),
        ("```\n{}\n```\n```\n{}\n```", "one list"),
        ('[{},\n{"hp": 1, "hp": 2}]', 'Line 2.* "hp" is given twice'),
        ('{"name": "NaN {",\n"hp": NaN}', "Line 2, column 7: .* NaN is not a number"),
        ('{"a": {"b": 1}, "b": 2,\n"a": 3}', 'Line 2, column 1: .* "a" is given twice'),
        ("[\n// opener\n{}]", "Line 2.* comments"),
        pytest.param('{"hp": ' + "9" * 5000 + "}", "too many digits", id="huge number"),
        pytest.param("[" * 200_000, "nested", id="deep nesting"),
    ],
)
def test_broken_json_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(UnreadableError, match=message):
        list(CardFile(text.encode()))


def test_an_enormous_bout_is_refused_before_its_end_is_reached():
    with pytest.raises(UnreadableError, match=r"Line 2: .* limit of 2,500,000 values"):
        list(CardFile(b'[{},\n{"dice": [' + b"1," * 10_000_000 + b"never read"))


def test_bouts_with_the_most_dice_fit():
    bouts = [{"dice": [10] * MAX_DICE}] * 2
    assert list(CardFile(json.dumps(bouts).encode())) == bouts


def test_a_long_bout_reads_the_same_wherever_its_values_fall():
    for padding in range(40):
        bout = {"seed": "x" * padding, "rest": ["é😀", False, -1.5e-30] * 1000}
        assert list(CardFile(json.dumps(bout).encode())) == [bout]
    with pytest.raises(UnreadableError, match="Line 40001, column 1"):
        list(CardFile(b'{"dice": [' + b"1,\n" * 40_000 + b"oops" + b",1" * 100_000 + b"]}"))
