"""Reading the largest batch whose moves are all unknown, against one whose moves are all known."""

import os
import random
import sys
import tempfile
from collections.abc import Callable
from time import process_time

import django

from legion.engine.legality import MAX_LIST
from legion.engine.moves import catalogue
from legion.serving.folder import DataFolder

MOST_RATIO = 4
WORDS = "Avalanche Midnight Thunder Rolling Phantom Crusher Driver Lock Slam Twister Hammer Howl"


def table(lists: list[list[str]]) -> str:
    rows = (f'Wrestler {n},5,5,4,The End,"{", ".join(moves)}"' for n, moves in enumerate(lists))
    return "\n".join(["Name,STR,SPD,AGY,Finisher,Strategy", *rows])


def measure() -> int:
    from legion.serving.database import prepare_database
    from roster.moving_in.batch import MAX_ARRIVALS, read_batch

    prepare_database(demo=False)
    dice, known = random.Random(1), [move.name for move in catalogue()]
    kinds: dict[str, Callable[[], str]] = {
        "known": lambda: dice.choice(known),
        "unknown": lambda: " ".join(dice.sample(WORDS.split(), 3)),
        "misspelt": lambda: dice.choice(known) + dice.choice("bcfjqvxz") * 2,
        "own": lambda: " ".join(dice.sample(WORDS.split(), 3)) + " (Level 1)",
    }
    seconds = {}
    for kind, move in kinds.items():
        text = table([[move() for _ in range(MAX_LIST)] for _ in range(MAX_ARRIVALS)])
        start = process_time()
        read_batch(text)
        seconds[kind] = process_time() - start
        print(f"{kind:<9} {seconds[kind]:6.2f} s {seconds[kind] / seconds['known']:5.1f}x")
    return int(max(seconds.values()) > MOST_RATIO * seconds["known"])


def main() -> int:
    os.environ.pop("DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as data:
        DataFolder.choose(data).activate()
        django.setup()
        return measure()


if __name__ == "__main__":
    sys.exit(main())
