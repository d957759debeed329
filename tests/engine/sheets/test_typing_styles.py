"""However it is typed, the same sheet gives the same wrestler and no remark."""

import textwrap
import unicodedata

import pytest

from legion.engine.sheets import read_sheet
from tests.engine.sheets.dutch import (
    DUTCH,
    HEAD,
    NAMES,
    SHEET,
    STATS,
    level_lists,
    listed,
    said,
    with_list,
)

ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV"
FIELDS = [line.split(": ") for line in HEAD.splitlines()]


def assert_is_dutch(text):
    sheet = read_sheet(text)
    assert said(sheet.problems + sheet.warnings) == ""
    assert sheet.wrestler == DUTCH


@pytest.mark.parametrize(
    "style",
    [
        "{}:{}",
        "{} : {}",
        "{} - {}",
        "{} – {}",
        "{} = {}",
        "{}\t{}",
        "{}：{}",
        "{}:- {}",
        "{} -> {}",
        "{}.....{}",
        "{}:\n{}",
        "{}\n{}",
        "### {}\n\n{}",
        "**{}:** {}",
        "**{}**: {}",
        "**{}:**{}",
        "**{}: **{}",
        "**{}: {}**",
        "***{}:*** *{}*",
        "__{}:__ _{}_",
        "* **{}:** `{}`",
        "- {}: {}",
        "1. {}: {}",
        "> {}: {}",
        "🔥 {}: {}",
        "{}:\u00a0\u200b{}",
        "{}:&nbsp;{}",
        "\x1b[1;31m{}:\x1b[0m {}",
        "| {} | {} |",
        "| **{}:** | {} |\n|---|:-:|",
        "[B][COLOR=#ff0000][size=4]{}:[/size][/COLOR][/B] [i]{}[/i]",
        '[font="Times New Roman"]{}: {}[/font]',
        "[tr][td]{}[/td][td]{}[/td][/tr]",
        "[tr]\n[td]{}[/td]\n[td]{}[/td]\n[/tr]",
        "<b>{}:</b> {}<br>",
    ],
)
def test_labels(style):
    head = "\n".join(style.format(*pair) for pair in FIELDS)
    assert_is_dutch(f"{head}\nStrategy:\n{listed()}")


@pytest.mark.parametrize(
    "stats",
    [
        "STR 6\nSPD 5\nAGY 3",
        "Strength (STR): 6\nSpeed (1-8): 5\nAGY/Agility: 3",
        "STR: 6/10\nSPD: 5 / 8\nAGY: 3 out of 10",
        "STR: six\nSPD: 5 points\nAGY: 03 (max 8)",
        "STR: ６\nSPD: 5.0\nAGY: 3 - he is no acrobat",
        "STR: 6 SPD: 5 AGY: 3 DEF: 4",
        "STR 6 / SPD 5 / AGY 3",
        "Stats: STR 6, SPD 5, AGY 3",
        "Attributes (14 points):\nSTR-6 | SPD-5 | AGY-3 (DEF: 4)",
        "STR6 SPD5 AGY3",
        "6 STR, 5 SPD, 3 AGY",
        "STR/SPD/AGY: 6/5/3",
        "| STR | SPD | AGY | DEF |\n|---|---|---|---|\n| 6 | 5 | 3 | 4 |",
        "STR\tSPD\tAGY\n6\t5\t3",
        f"{STATS}\nHP: 60/60\nPoints: 14\nDEF: N/A\nLevel: 1\nChampion: no\nCups: 0",
        f"{STATS}\nHP:\n{STATS}",
    ],
)
def test_attributes(stats):
    assert_is_dutch(SHEET.replace(STATS, stats))


@pytest.mark.parametrize(
    "style",
    [
        *(f"{marker}{{name}}" for marker in ("", "- ", "-", "* ", "*", "• ", "+ ", "[*]", "1. ")),
        *(f"{{n}}{marker}{{name}}" for marker in (".", ") ", ".) ", " - ", "-", ": ", " ", "\t")),
        "({n}) {name}",
        "[{n}] {name}",
        "#{n} {name}",
        "{n:02}. {name}",
        "{n}\\. {name}",
        "Move {n}: {name}",
        "[*]{n}. {name}",
        "**{n}.** *{name}*",
        "> {n}. {name},",
        '{n}. "{name}"',
        "| {n} | {name} | {level} |",
        "{n}. {name} (Level {level})",
        "{n}. {name} (L{level})",
        "{n}. {name} [Lvl {level}]",
        "{n}. {name} - level {level}",
        "{n}. {name}, Lv. {level}",
        "{n}. Level {level}: {name}",
        "{name} ({level})",
    ],
)
def test_one_entry_to_a_line(style):
    assert_is_dutch(with_list(listed(style)))


@pytest.mark.parametrize(
    "text",
    [
        *(listed("{name}", joint) for joint in (", ", ",", "; ", " | ", " > ", " -> ", ",\n")),
        *(listed("{n}. {name}", joint) for joint in (" ", ", ", "\t", "\n\n")),
        listed("{n}) {name} (Level {level})", " "),
        listed("({n}) {name}", " "),
        listed("#{n} {name}", " "),
        listed("{n} - {name}", ", "),
        ", ".join(NAMES[:-1]) + ", and 450 Splash.",
        ", ".join(NAMES[:-1]) + " and 450 Splash",
        "[list=1]" + listed("[*]{name}", "") + "[/list]",
        "[ol]" + listed("[li]{name}[/li]", "") + "[/ol]",
        "| # | Move |\n|--|--|\n" + listed("| {n} | {name} |"),
        "-----\n" + listed(),
        "\n".join(f"{n}. {name}" for n, name in zip(ROMAN.split(), NAMES, strict=True)),
    ],
)
def test_other_lists(text):
    assert_is_dutch(with_list(text))


@pytest.mark.parametrize("style", ["{name}", "{name} (Level {level})", "{n}. {name}"])
@pytest.mark.parametrize("width", range(40, 100, 7))
def test_a_comma_list_wrapped_at_any_width(style, width):
    assert_is_dutch(HEAD + textwrap.fill("Strategy: " + listed(style, ", "), width))


@pytest.mark.parametrize(
    "heading",
    [
        "STRATEGY",
        "## Strategy List ##",
        "=== Strategy List ===",
        "[Strategy]",
        "Strat (15-30 moves):",
        "[spoiler=Strategy List]",
        "Strategy: hit hard and drink harder\nStrategy list:",
    ],
)
def test_headings(heading):
    assert_is_dutch(SHEET.replace("Strategy List:", heading))


@pytest.mark.parametrize(
    "lists",
    [
        level_lists(),
        "Moveset:\n" + level_lists("**Lvl {level} moves** - {names}"),
        level_lists("Level {level}\n- {names}\n", "\n- "),
        level_lists("Level {level} (d4):\n{names}", "\n"),
        level_lists().replace("\n", " ") + "\n",
        "Moves: " + ", ".join(sorted(NAMES)) + "\n",
    ],
)
def test_lists_of_moves_above_or_below_the_strategy(lists):
    assert_is_dutch(SHEET.replace("Strategy List:", lists + "Strategy List:"))
    assert_is_dutch(SHEET + lists)


@pytest.mark.parametrize("style", ["{n}. {name}", "- {name}", "{name}"])
@pytest.mark.parametrize(
    "below",
    [
        "thanks!",
        "let me know if I missed anything",
        "Is the DDT any good, or should I swap it?",
        "\n- Dutch",
        "\nJamie",
        "\nTwo questions:\n1. when does the season start\n2. can I have a manager",
        "Speed: is it worth having more?",
        "Edit: fixed my stats\nNote: first app",
        "Handler name: Jamie\nReal name: Jamie Doe\nName (handler): Jamie",
        "-- \n3x champion, 2x runner-up\n[img]https://example.com/banner.png[/img]",
    ],
)
def test_text_round_the_sheet(style, below):
    title = "LEGION APPLICATION\n==========\nName-dropping my cousin here, hi all\n\n"
    assert_is_dutch(title + with_list(listed(style)) + below)


@pytest.mark.parametrize(
    "text",
    [
        SHEET.replace("\n", "\r\n"),
        SHEET.replace("\n", "\r"),
        SHEET.replace("\n", "\n\n"),
        SHEET.replace("\n", "  \n    "),
        SHEET.replace(" ", "\u00a0").replace("'", "’").replace("-", "‑"),
        SHEET.replace("&", "&amp;").replace("'", "&#39;"),
        SHEET.replace("-", "\\-"),
        "\ufeff" + SHEET,
        f"```\n{SHEET}```",
        f"```{SHEET.strip()}```",
        f'[quote="Dutch" post=1][center]{SHEET.strip()}[/center][/quote]',
        f"Strategy:\n{listed('{name}')}\n" + "\n".join(reversed(HEAD.splitlines())),
        SHEET.replace("Calloway\n", "Calloway | HP: 60 | "),
    ],
)
def test_whole_sheets(text):
    assert_is_dutch(text)


@pytest.mark.parametrize(
    "name",
    ["M*A*S*H", "x_x_x", "[TBD] Man", "<3", "Power", "Speed: The Man", "Mr Power 2000", "???"],
)
def test_names_keep_what_is_not_markup(name):
    assert read_sheet(SHEET.replace("Dutch Calloway", name)).wrestler.name == name


def test_loose_accents_are_composed():
    typed = unicodedata.normalize("NFD", "Zoë Núñez")
    assert read_sheet(SHEET.replace("Dutch Calloway", typed)).name == "Zoë Núñez"
