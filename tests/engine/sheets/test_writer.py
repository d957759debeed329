from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from legion.engine.legality import name_problem
from legion.engine.moves import Move, catalogue
from legion.engine.progression import Scale
from legion.engine.sheets import format_sheet, read_sheet
from legion.engine.wrestler import Wrestler
from tests.engine.sheets.dutch import DUTCH, MOVES, listed

AWKWARD = [
    *('Zoë "O\'Dea" <3 [b]', "=1+1", "@everyone", "*Star*", "Chop", "superkick", "DDT", "None"),
    *("STR: 5", " | HP: 9", "(Level 3)", " (Piledriver)", ", Jab", " 2. ", "&amp;", "\\", "---"),
    *(
        "e\u0301",
        "\u00a0",
        "\u200b",
        " ",
        "：",
        "Strategy",
        "[*]",
        "👩‍🎤",
        "\\u{41}",
        "`",
        ".",
        "> ",
    ),
]
NAMES = (
    st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), min_size=1, max_size=3)
    .map("".join)
    .filter(lambda name: name_problem(name, "It") is None)
)
ANY_MOVE = st.sampled_from(catalogue()) | st.builds(Move, NAMES, st.integers(1, 5))


@st.composite
def wrestlers(draw):
    strategy = draw(st.lists(ANY_MOVE, min_size=15, max_size=15, unique=True))
    for move in draw(st.lists(st.sampled_from(tuple(strategy)), max_size=15)):
        if move != strategy[-1]:
            strategy.append(move)
    attributes = [draw(st.integers(1, 8)) for _ in range(3)]
    name, hp, finisher = draw(NAMES), draw(st.integers(1, 250)), draw(NAMES)
    return Wrestler(name, hp, *attributes, finisher, tuple(strategy), draw(st.booleans()))


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(wrestlers())
def test_any_legal_wrestler_reads_back_the_same(wrestler):
    assert read_sheet(format_sheet(wrestler)).wrestler == wrestler


def test_each_awkward_name_reads_back_the_same():
    for name in filter(str.strip, AWKWARD):
        wrestler = replace(DUTCH, name=name, finisher=name, strategy=(*MOVES[1:], Move(name, 2)))
        assert read_sheet(format_sheet(wrestler).encode()).wrestler == wrestler


def test_the_tidy_sheet_is_plain_and_reads_the_same_on_any_scale():
    text = format_sheet(DUTCH)
    assert text == (
        "Name: Dutch Calloway\nHP: 60\nPoints: 14\nSTR: 6\nSPD: 5\nAGY: 3\nDEF: 4\n"
        f"Finisher: Last Call\n\nStrategy List:\n{listed()}\n"
    )
    assert read_sheet(text, scale=Scale(40)).wrestler == DUTCH


def test_a_profile_reads_back_even_where_it_looks_like_a_sheet():
    profile = {
        "hometown": "Tulsa, HP: 99",
        "alignment": "heel",
        "persona": "A *big* man.\n\nName: unknown\nSTR 8\n---\nStrategy\n> 1. [b]Chop[/b]",
        "finisher_description": "A lariat.",
        "signature_moves": "[i]Foghorn\nWrite to a@example.com\n\tAttire\tnone",
        "entrance": "He[/i] <b>walks</b>.\n* * *",
    }
    sheet = read_sheet(format_sheet(DUTCH, profile))
    assert (sheet.wrestler, sheet.profile, sheet.warnings) == (DUTCH, profile, ())
