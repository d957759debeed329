"""Every word pasted is stored or shown back, and every mark is kept or named as dropped."""

import re
from itertools import count
from random import Random

import pytest

from legion.engine.sheets import format_sheet, read_sheet
from tests.engine.sheets.dutch import DUTCH, NAMES, STATS, listed, said

# Each W becomes a word of its own, each M a word with a mark, and each P a private word.
STYLES = [
    *("{}: {}", "{}:\n{}", "[b]{}:[/b] {}", "**{}:** {}", "{} - {}", "### {}\n{}", "- {}: {}"),
    *("[center][b]{}[/b][/center]\n{}", "[size=4]{}: {}[/size]", "<b>{}:</b> {}<br>", "{}\t{}"),
]
SHORT = ["Wrestler's height", "From", "Theme", "Manager", "Nickname(s)", "Pic base", "Likes", "Age"]
LONG = ["Character Bio", "Sample RP", "Attire", "Entrance", "Signature moves", "Career so far"]
PRIVATE = ["Handler", "Your name", "Discord", "E-mail", "Time zone", "Standing orders"]
LINES = [
    *("W M W.", "W W", "M", "* * *", "[hr]", "...", "-----", "", "Manager: W M.", "W: W M!"),
    *("Age: W", "Power.", "Music — W W.", "- W\n- M", "1. W\n2. W", "thanks W", "Edit: W", "W - W"),
    *("[quote]W\nW[/quote]", "[img]https://example.com/W.png[/img]", "Alignment: W heel", "HP: W"),
    *("Height: W Weight: M | W: W", "Height & Weight: W, W", "Champion: W", "DEF: 4 (W)", "W INFO"),
    *("[url=https://example.com/W]W[/url]", "P@example.com", "Handler info\nLocation: P\nBio: P"),
    *("Moves: W W", "Strategy - W W", "List: W", "case: HP<9 use P", "Fouls: P", "LEVEL 2: W"),
]
MARKS = {
    "[u]{}[/u]": "underlining",
    "[color=red]{}[/color]": "colour",
    "*{}*": "italics",
    "~~{}~~": "strike-through",
}


def a_post(rng):
    style = rng.choice(STYLES)

    def lines():
        return "\n".join(rng.choices(LINES, k=rng.randrange(5)))

    parts = [style.format(label, "W M") for label in rng.sample(SHORT, 3)]
    parts += [style.format(label, f"W M.\n{lines()}") for label in rng.sample(LONG, 3)]
    parts += [f"{label}: P" for label in rng.sample(PRIVATE, 2)]
    parts += ["Ring name: Dutch Calloway", STATS, "Finisher: Last Call", lines(), lines()]
    parts.append("Strategy:\n" + listed().replace("Jab", rng.choice(["Jab", "Jab - W", "Jab\nW"])))
    rng.shuffle(parts)
    numbers, marked = count(), {}

    def word(kind):
        made = f"{'zp' if kind[0] == 'P' else 'zq'}{next(numbers):03}x".translate(LETTERS)
        if kind[0] != "M":
            return made
        mark = rng.choice([*MARKS])
        marked[mark.format(made)] = MARKS[mark]
        return mark.format(made)

    return re.sub(r"\b[WMP]\b", word, rng.choice(["\n", "\n\n"]).join(parts)), marked


LETTERS = str.maketrans("0123456789", "bcdfghjklm")


@pytest.mark.parametrize("batch", range(3))
def test_nothing_is_lost_in_silence_and_nothing_private_is_stored(batch):
    for seed in range(batch * 50, batch * 50 + 50):
        check(seed)


def check(seed):
    post, marked = a_post(Random(seed))
    sheet = read_sheet(post)
    public = "\n".join([sheet.name, sheet.finisher, *sheet.profile.values()])
    moves = [*sheet.unresolved, *(move.name for move in sheet.strategy)]
    everything = "\n".join([public, *moves, said(sheet.unused)])
    assert [word for word in re.findall(r"z[pq]\w{3}x", post) if word not in everything] == [], post
    lost = {name for typed, name in marked.items() if typed not in everything}
    assert [name for name in lost if name not in said(sheet.notes)] == [], post
    assert re.findall(r"zp\w{3}x", public) == [], post
    assert [name for name in NAMES if name in public] == [], post
    again = read_sheet(format_sheet(DUTCH, sheet.profile))
    assert (again.wrestler, again.profile) == (DUTCH, sheet.profile), post
