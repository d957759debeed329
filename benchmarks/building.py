"""Builds a league into an empty data folder, or into the empty database of DATABASE_URL.

uv run python benchmarks/building.py --wrestlers 160 --seasons 10 --data DIR
"""

import argparse
import sys

from leagues import SEASONS, SIZES

from legion.serving.folder import DataFolder


def main() -> int:
    parser = argparse.ArgumentParser(description="Build a league with a long history.")
    parser.add_argument("--wrestlers", type=int, choices=SIZES, required=True)
    parser.add_argument("--seasons", type=int, choices=range(1, 51), default=SEASONS, metavar="N")
    parser.add_argument("--data", required=True, metavar="DIR")
    args = parser.parse_args()
    DataFolder.choose(args.data).activate()

    import django

    django.setup()
    from history import play_history

    from legion.serving.database import prepare_database
    from roster.accounts.models import Handler

    prepare_database(demo=False)
    if Handler.objects.exists():
        sys.exit("That already holds a league. Choose an empty folder or database.")
    play_history(args.wrestlers, args.seasons)
    return 0


if __name__ == "__main__":
    sys.exit(main())
