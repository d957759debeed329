"""`legion odds`: each side's chance of winning a bout."""

import argparse
from concurrent.futures import BrokenExecutor

from legion.cli import booking, terminal
from legion.cli.terminal import UsageError
from legion.engine.bout import Bout
from legion.engine.dice import fresh_seed
from legion.engine.odds import (
    DEFAULT_MATCHES,
    MAX_JOBS,
    MAX_MATCHES,
    Odds,
    estimate_odds,
    odds_to_json,
)
from legion.engine.phrases import count_of, join_names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    booking.add_arguments(parser)
    parser.add_argument(
        "--matches",
        type=terminal.whole_number(1, MAX_MATCHES),
        default=DEFAULT_MATCHES,
        metavar="N",
        help=f"how many matches to roll; default: {DEFAULT_MATCHES:,}",
    )
    parser.add_argument(
        "--jobs",
        type=terminal.whole_number(1, MAX_JOBS),
        default=1,
        metavar="N",
        help="how many processes to use; default: 1",
    )
    parser.add_argument("--format", choices=("text", "json"), default="text", help="default: text")


def run(args: argparse.Namespace) -> int:
    bouts, _ = booking.book(args)
    if len(bouts) != 1:
        raise UsageError(f"the odds are for one bout, and this card has {len(bouts):,}")
    [bout] = bouts
    if bout.dice is not None:
        terminal.tell("warning: The bout's dice play no part in the odds.")
    seed = bout.seed
    if seed is None:
        seed = fresh_seed()
        terminal.tell(f"Seed: {seed}")
    with terminal.progress("Rolling", "matches", args.matches) as advance:
        try:
            odds = estimate_odds(bout, seed, args.matches, jobs=args.jobs, on_progress=advance)
        except BrokenExecutor:
            raise ChildProcessError("a worker process was killed; try fewer --jobs") from None
    print(terminal.as_json(odds_to_json(odds)) if args.format == "json" else _table(bout, odds))
    return 0


def _table(bout: Bout, odds: Odds) -> str:
    width = len(f"{odds.matches:,}")
    rows = [
        f"{chance:7.2%}  {wins:{width},}  {join_names([wrestler.name for wrestler in side])}"
        for side, wins, chance in zip(bout.sides, odds.wins, odds.chances, strict=True)
    ]
    if odds.draws:
        rows.append(f"{odds.draws / odds.matches:7.2%}  {odds.draws:{width},}  (draws)")
    matches = count_of(odds.matches, "match", "matches")
    margin = f"give or take {100 * odds.margin:.2f} points (95% confidence)"
    return "\n".join([*rows, f"From {matches}, {margin}."])
