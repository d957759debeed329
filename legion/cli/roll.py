"""`legion roll`: roll a match between sheets, or the bouts on a card."""

import argparse
import sys
from dataclasses import replace

from legion.cli import booking, terminal
from legion.engine.bout import Bout
from legion.engine.dice import GivenDice, fresh_seed
from legion.engine.markup import FORMATS, render
from legion.engine.result import result_to_json
from legion.engine.rolling import match_for, roll
from legion.engine.transcript import Transcript


def add_arguments(parser: argparse.ArgumentParser) -> None:
    booking.add_arguments(parser)
    parser.add_argument(
        "--format", choices=(*FORMATS, "json"), default="text", help="default: text"
    )


def run(args: argparse.Namespace) -> int:
    bouts, is_list = booking.book(args, rehearse=_try_given_dice)
    for index, bout in enumerate(bouts):
        bouts[index] = _with_a_seed(bout, f"Seed for bout {index + 1}" if is_list else "Seed")
    opening, between, closing = "", "\n", ""
    if args.format == "json":
        opening, between, closing = ("[", ",\n", "]\n") if is_list else ("", "", "\n")
    if not bouts:
        terminal.tell("warning: The card has no bouts on it.")
    sys.stdout.write(opening)
    # Transcripts that scroll past are their own progress, and a bar would be drawn across them.
    with terminal.progress("Rolling", "bouts", len(bouts), wanted=not sys.stdout.isatty()) as done:
        for index, bout in enumerate(bouts):
            sys.stdout.write((between if index else "") + _rolled(bout, args))
            done(1)
    sys.stdout.write(closing)
    return 0


def _try_given_dice(bout: Bout) -> None:
    """Only given dice can fail in mid-match. Trying them first lets results stream out whole."""
    if bout.dice is not None:
        match_for(bout).play(GivenDice(bout.dice))


def _with_a_seed(bout: Bout, label: str) -> Bout:
    if bout.seed is None and bout.dice is None:
        bout = replace(bout, seed=fresh_seed())
        terminal.tell(f"{label}: {bout.seed}")
    return bout


def _rolled(bout: Bout, args: argparse.Namespace) -> str:
    result = roll(bout)
    if args.format == "json":
        return terminal.as_json(result_to_json(result))
    return render(Transcript(bout, result), args.format)
