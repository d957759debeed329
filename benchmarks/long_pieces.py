"""A restore's peak memory with 5,000 long pieces, over that with the same league's usual ones."""

import sys
import tempfile
from pathlib import Path

from backups import MOST_MEMORY_RATIO, legion
from leagues import add_pieces, league_in

PIECES, LENGTH = 5_000, 60_000


def megabytes_to_restore(data: Path) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        legion("backup", Path(scratch, "league.zip"), "--data", data)
        return legion("restore", f"{scratch}/league.zip", "--data", f"{scratch}/data").megabytes


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        data = league_in(Path(scratch, "league"), 16, seasons=1)
        usual = megabytes_to_restore(data)
        add_pieces(data, PIECES, "a " * (LENGTH // 2))
        long = megabytes_to_restore(data)
    print(f"{usual:.0f} and {long:.0f} MB, x{long / usual:.2f} (limit {MOST_MEMORY_RATIO})")
    return int(long > usual * MOST_MEMORY_RATIO)


if __name__ == "__main__":
    sys.exit(main())
