"""Runs `legion` as a later release would, with the migrations in a folder added to `roster`'s.

Usage: later_release.py FOLDER ARGUMENT...
"""

import sys

import roster.migrations
from legion.cli.main import main

if __name__ == "__main__":
    roster.migrations.__path__.append(sys.argv[1])
    sys.exit(main(sys.argv[2:]))
