"""One legal wrestler, and the parts of his sheet, for tests to retype."""

from legion.engine.moves import Move
from legion.engine.wrestler import Wrestler

LEVELS = {
    "Chop": 1,
    "Super Kick": 2,
    "European Uppercut": 1,
    "Fireman's Carry": 2,
    "Gut-Wrench Suplex": 3,
    "Headlock & Punch": 1,
    "Spinebuster": 4,
    "Clothesline": 2,
    "Figure Four": 3,
    "Tilt-a-Whirl Piledriver": 4,
    "Jab": 1,
    "Frog Splash": 5,
    "Bulldog": 3,
    "German Suplex": 4,
    "450 Splash": 5,
}
NAMES = list(LEVELS)
MOVES = tuple(Move(*pair) for pair in LEVELS.items())
DUTCH = Wrestler("Dutch Calloway", 60, 6, 5, 3, "Last Call", MOVES)
STATS = "STR: 6\nSPD: 5\nAGY: 3"
HEAD = f"Name: Dutch Calloway\n{STATS}\nFinisher: Last Call\n"


def listed(style="{n}. {name}", joint="\n", names=NAMES):
    return joint.join(
        style.format(n=n, name=name, level=LEVELS.get(name)) for n, name in enumerate(names, 1)
    )


def with_list(text):
    """The list's first entry is on line 8."""
    return f"{HEAD}\nStrategy List:\n{text}\n"


def level_lists(style="LEVEL {level}: {names}", joint=", "):
    at = {n: joint.join(name for name in NAMES if LEVELS[name] == n) for n in range(1, 6)}
    return "".join(style.format(level=n, names=names) + "\n" for n, names in at.items())


def said(remarks):
    return "\n".join(map(str, remarks))


SHEET = with_list(listed())
