"""`python -m legion` is the `legion` command."""

import sys

from legion.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
