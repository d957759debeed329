#!/usr/bin/env python
"""Django's management commands, in a checkout. The same as `legion manage`."""

import sys

from legion.cli.manage import manage

if __name__ == "__main__":
    sys.exit(manage(sys.argv[1:]))
