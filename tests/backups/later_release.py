"""Runs `legion` as a later release would, with FOLDER/migrations in place of `roster`'s own.

Usage: later_release.py FOLDER ARGUMENT...
"""

import sys

import roster
from legion.cli.main import main

if __name__ == "__main__":
    roster.__path__.insert(0, sys.argv[1])
    sys.exit(main(sys.argv[2:]))
