import csv
import io
from pathlib import Path

import pytest

from legion.core.refusals import Refusal
from roster.moving_in.batch import MAX_ARRIVALS, MAX_BYTES, read_batch, text_of_file
from roster.moving_in.template import template_csv
from roster.seasons.models import Season
from tests.support.bouts import AWKWARD_NAMES, sheet_text
from tests.support.people import make_wrestler
from tests.support.review import submitted

pytestmark = pytest.mark.django_db

EXAMPLE = (Path(__file__).parents[3] / "examples" / "roster.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(EXAMPLE)))
FIRST = dict(zip(*ROWS[:2], strict=True))
MOVES = FIRST["Strategy"].split(", ")
SHEET = sheet_text("example/oph.txt")


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def one(**changes):
    cells = FIRST | {key.replace("_", " "): value for key, value in changes.items()}
    [arrival] = read_batch(saved([cells, cells.values()])).arrivals
    return arrival


def test_the_example_reads_cleanly():
    batch = read_batch(EXAMPLE)
    assert batch.is_ready
    assert [(a.place, a.character.name, a.hp, a.level, a.cups) for a in batch.arrivals] == [
        ("Row 2", "The Lamplighter", 74, 3, 1),
        ("Row 3 (line 5)", 'Zoë "Riptide" Marée', 60, 1, 0),
        ("Row 4 (line 6)", "Old Man Granite", 83, 3, 2),
        ("Row 5 (line 7)", "Countess Ledger", None, 1, 0),
    ]
    first = batch.arrivals[0].character
    assert [move.name for move in first.strategy_list] == MOVES
    assert (first.alignment, first.persona.count("\n")) == ("face", 2)


SYNONYMS = ["Ring name", "Role", "Player", "Hit points", "top_level", "Dunn Cups", "STRENGTH"]
SAVED_WAYS = {
    "semicolons": saved(ROWS, delimiter=";").encode("cp1252"),
    "tabs": saved(ROWS, delimiter="\t").encode("utf-16"),
    **{mark: saved(ROWS, delimiter=mark).encode() for mark in "|:^~"},
    "sep": ("sep=#\r\n" + saved(ROWS, delimiter="#")).encode("utf-8-sig"),
    "quoted": saved(ROWS, quoting=csv.QUOTE_ALL, lineterminator="\r").encode(),
    "titled": saved([["Roster, by name"], [], *ROWS, [], ["Total", "", "", "217"]]).encode(),
    "spaced": saved(row for cells in ROWS for row in (["", *cells, ""], ["", ""])).encode(),
    "reversed": saved(row[::-1] for row in ROWS).encode(),
    "synonyms": saved([SYNONYMS + ROWS[0][7:], *ROWS[1:]]).encode(),
    "decimals": saved([c + ".0" if c.isdigit() else c for c in row] for row in ROWS).encode(),
    "exponents": EXAMPLE.replace(",83,", ",8.3E+01,").encode(),
    "headings twice": saved([*ROWS[:3], ROWS[0], *ROWS[3:]]).encode(),
}


@pytest.mark.parametrize("way", SAVED_WAYS)
def test_a_file_reads_the_same_however_it_was_saved(way):
    batch = read_batch(text_of_file(SAVED_WAYS[way]))
    assert batch.is_ready
    assert batch.fingerprint == read_batch(EXAMPLE).fingerprint


@pytest.mark.parametrize("between", ["\n", "; ", " | ", " > ", " / "])
def test_a_list_in_one_cell_may_be_parted_in_any_usual_way(between):
    assert one(Strategy=between.join(MOVES)).character.strategy == one().character.strategy


def test_move_columns_are_read_in_number_order_and_named_in_a_problem():
    columns = {f"Move_{n}": move for n, move in reversed(list(enumerate(MOVES, start=1)))}
    assert one(Strategy="", Move_30="", **columns).character.strategy == one().character.strategy
    [problem] = one(Strategy="", **columns | {"Move_7": "Forarm"}).problems
    assert problem.startswith("Row 2, move 7: “Forarm” is not in the move catalogue")


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, '"Boxcar" Goliath', "None"])
def test_a_name_is_kept_as_typed_in_a_file_or_a_paste(name):
    cells = FIRST | {"Name": name, "Persona": ""}
    [pasted] = read_batch("\t".join(cells) + "\n" + "\t".join(cells.values())).arrivals
    assert pasted.character.name == one(Name=name).character.name == name


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"HP": "101"}, "HP is 101; in Season 1 it must be from 60 to 100"),
        ({"HP": "#N/A"}, "one whole number"),
        ({"HP": "59"}, "HP is 59"),
        ({"HP": "74.5"}, "one whole number"),
        ({"HP": "90"}, "90 HP is level 4, so the highest level can't be 3"),
        ({"Highest_Level": "2"}, "add up to 18, but level 2 gives 16"),
        ({"Highest_Level": "5"}, "must be from 1 to 4"),
        ({"Cups": "70000"}, "from 0 to 99"),
        ({"STR": ""}, "STR is missing"),
        ({"STR": "0"}, "STR is 0"),
        ({"Kind": "Luchador"}, "The kind is “Luchador”"),
        ({"Hometown": "x" * 201}, "the limit is 200"),
        ({"Name": ""}, "The name is needed"),
    ],
)
def test_a_broken_rule_is_named_with_its_row(changes, problem):
    [found] = one(**changes).problems
    assert found.startswith("Row 2: ")
    assert problem in found


def test_unspent_points_and_an_unknown_handler_are_no_problem(handler):
    arrival = one(STR="5", Handler="nobody")
    assert (arrival.problems, arrival.handler) == ([], None)
    assert "16 of 18 points" in arrival.warnings[0]
    assert arrival.character.awaited_handler == "nobody"
    assert one(Handler="@HANDLER").handler == handler


def test_columns_that_are_unknown_or_doubled_are_named():
    batch = read_batch(saved([[*ROWS[0], "Team"], [*ROWS[1], "Reds"]]))
    assert batch.is_ready
    assert batch.arrivals[0].unused == [("Team", "Reds")]
    batch = read_batch(saved([[*ROWS[0], "Power"], [*ROWS[1], "3"]]))
    assert "G (“STR”) and O (“Power”)" in batch.problems[0]
    assert "more cells than" in read_batch(saved([ROWS[0], [*ROWS[1], "x"]])).faulty[0].problems[0]


def test_a_bios_columns_go_by_the_key_words_that_sheets_use():
    cells = {"Wrestler's Name": "Ann", "Nickname(s)": "Ace", "AKA": "Annie", "Pic Base": "A statue"}
    cells |= {"Entrance (in detail)": "Fog.", "Signature Moves": "Tope", "Trademarks": "Rana"}
    cells |= {"From (real life)": "Leeds", "Height & Weight": "6'2, 230"}
    [arrival] = read_batch(saved([cells, cells.values()])).arrivals
    ann = arrival.character
    assert (ann.nicknames, ann.picture_base, ann.entrance) == ("Ace", "A statue", "Fog.")
    assert ann.signature_moves == "Tope\n\nRana"
    assert [heading for heading, _ in arrival.extras] == ["AKA", *list(cells)[-2:]]


def test_names_are_checked_within_the_batch_and_against_the_league(handler):
    make_wrestler("OLD MAN GRANITE")
    submitted("countess ledger", handler)
    batch = read_batch(saved([*ROWS, ["the  lamplighter", *ROWS[1][1:]]]))
    assert [arrival.problems[0].partition(": ")[2] for arrival in batch.faulty] == [
        "OLD MAN GRANITE is on the roster already.",
        "An application for countess ledger is waiting for review.",
        "The same name is on row 2. Keep one of them.",
    ]


def test_sheets_bring_their_record_on_the_seasons_scale():
    Season.objects.create(number=1, name="Season 1", starting_hp=40, hp_cap=80)
    veteran = SHEET.replace("OPH", "Veteran\nHP: 54\nHighest level: 3\nCups: 2")
    greedy = SHEET.replace("OPH", "Greedy\nHP: 40").replace("STR: 5", "STR: 6")
    first, second, third = read_batch("\n".join([veteran, SHEET, greedy])).arrivals
    assert (first.hp, first.level, first.cups, first.problems) == (54, 3, 2, [])
    assert first.warnings == ["Line 5: 14 of 18 points are spent; the handler can add the rest."]
    assert (second.hp, second.level, second.problems) == (40, 1, [])
    [problem] = third.problems
    assert problem.startswith("Line 66: STR, SPD and AGY add up to 15, but level 1 gives 14.")


def test_each_post_has_the_record_above_its_name_and_shows_its_unused_words(client, booker):
    veteran = "HP: 74\nMax level: 3\nDunn Cup: 2\n" + SHEET.replace("OPH", "Vet\nDiscord: <jam>")
    text = f"{SHEET}-----\n{veteran}"
    first, second = read_batch(text).arrivals
    assert (first.hp, first.level, first.cups, first.unused) == (60, 1, 0, [])
    assert (second.hp, second.level, second.cups, second.character.persona) == (74, 3, 2, "")
    assert second.unused == [("Line 35", "Discord: <jam>")]
    client.force_login(booker)
    assert "<dd>Discord: &lt;jam&gt;</dd>" in client.post("/move-in/", {"text": text}).text


def test_a_column_is_known_by_its_key_words():
    arrival = one(**{"Wrestler's pic base": "A moth", "Sample RP": "Hear me.", "Promo style": "x"})
    assert (arrival.character.picture_base, arrival.character.promo) == ("A moth", "Hear me.")


@pytest.mark.parametrize("line", ["HP: 300", "HP: 80\nLevel: 2", "Level: 9", "Cups: -1"])
def test_a_sheets_faulty_record_is_one_problem(line):
    [arrival] = read_batch(SHEET.replace("OPH", f"OPH\n{line}")).arrivals
    assert len(arrival.problems) == 1


def test_the_template_can_be_moved_in_as_it_is():
    batch = read_batch(text_of_file(template_csv(Season.current())))
    assert (batch.is_ready, batch.warnings, len(batch.arrivals)) == (True, [], 2)


def test_what_cannot_be_read_is_refused_with_advice():
    with pytest.raises(Refusal, match=r"\.xls .*\.xlsx"):
        text_of_file(b"\xd0\xcf\x11\xe0...")
    with pytest.raises(Refusal, match="over 2 MB"):
        read_batch("é" * (MAX_BYTES // 2 + 1))
    with pytest.raises(Refusal, match="over 30,000 lines"):
        read_batch("a\n" * 30_001)
    with pytest.raises(Refusal, match="more than 300"):
        read_batch("Name,Kind\n" + "Ann,manager\n" * (MAX_ARRIVALS + 1))
    with pytest.raises(Refusal, match="more than 50 sheets"):
        read_batch("[Sheet: A]\n" * 51)
    assert "row of headings" in read_batch(saved(ROWS[1:])).problems[-1]
    assert "nobody is below" in read_batch(saved(ROWS[:1])).problems[0]


@pytest.mark.parametrize("separator", [", ", "; ", "\n"])
@pytest.mark.parametrize("count", [1, 4, 15])
def test_a_list_with_no_known_move_names_what_was_typed(separator, count):
    names = [f"Wibble {letter}{letter}x" for letter in "ABCDEFGHIJKLMNO"[:count]]
    said = str(one(Strategy=separator.join(names)).problems)
    assert "0 entries" not in said
    assert all(name in said for name in (names if count == 15 else names[:1]))


@pytest.mark.parametrize("mark", "\t,;|:^~")
def test_a_quote_that_does_not_wrap_a_cell_is_text_and_swallows_nothing(mark):
    names = ['"Boxcar" Goliath', '"Unclosed Al', "Bo", 'Cy "The Eye"', '"Di" and "Do"']
    rows = [["Name", "Height"], *([name, "6'2\" tall"] for name in names)]
    read = [a.character for a in read_batch("\n".join(map(mark.join, rows))).arrivals]
    assert [(one.name, one.height) for one in read] == [(name, "6'2\" tall") for name in names]


@pytest.mark.parametrize(
    "text",
    [
        "Name\nAnn\nStratus",
        "```\nName\nAnn\nStratus\n```",
        "Wrestlers\nName\nAnn\nStratus",
        "Our roster\n\nWrestler,Team\nFACES\nAnn,Reds\n--- Heels ---\nStratus\nUpdated in May",
        "Name\tSTR\tSPD\tAGY\tFinisher\tStrategy\nAnn\t\t\t\t\t\nStratus\t-\t-\t-\tn/a\t",
    ],
)
def test_names_alone_come_in_unfinished(text):
    batch = read_batch(text)
    assert batch.is_ready
    assert [(a.character.name, len(a.character.lacks)) for a in batch.arrivals] == [
        ("Ann", 3),
        ("Stratus", 3),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name: Ann\nName: Bo",
        "Name\tAnn\nSTR\t5",
        "Name\nAnn\nSTR\n5",
        "Name\nAnn\n" + "She came from nowhere.\n" * 12 + "STR 5\nSPD - 5\nAGY: 4",
    ],
)
def test_a_sheet_with_no_list_is_not_taken_for_a_column_of_names(text):
    batch = read_batch(text)
    assert (batch.arrivals[0].place, batch.is_ready) == ("Line 1", False)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        *((date, "6'2\"") for date in ("2-Jun", "06-Feb", "2 Jun 2026", "6/2/2026", "2026-06-02")),
        ("11-May", "5'11\""),
        ("Jun-00", "6'0\""),
        ("5-Jun", ""),  # 6-5 in America, and 5-6 elsewhere.
        *((height, height) for height in ("6-2", "1.88", "6 2", "188 cm", "Marginal")),
    ],
)
def test_a_height_that_became_a_date_is_put_back_if_it_can_be_only_one(typed, stored):
    arrival = one(Height=typed)
    assert arrival.character.height == stored
    assert [typed in warning for warning in arrival.warnings] == [True] * (typed != stored)
