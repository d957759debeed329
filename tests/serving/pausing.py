"""Runs `legion`, holding one function's return until a file exists, so a test can strike then.

Usage: pausing.py MODULE.FUNCTION GATE_FILE ARGUMENT...
"""

import sys
import time
from importlib import import_module
from pathlib import Path

import django

from legion.cli.main import main

PAUSED = "Paused for the test."


def pausing(function, gate):
    """A `command` for the `serve` fixture."""
    return (sys.executable, __file__, function, gate)


def _run(function, gate, *arguments):
    module_name, _, name = function.rpartition(".")
    real_setup = django.setup

    def setup():
        django.setup = real_setup
        real_setup()
        module = import_module(module_name)
        real = getattr(module, name)

        def held(*args, **kwargs):
            result = real(*args, **kwargs)
            print(PAUSED, flush=True)
            deadline = time.monotonic() + 120
            while not Path(gate).exists() and time.monotonic() < deadline:
                time.sleep(0.02)
            return result

        setattr(module, name, held)

    django.setup = setup
    return main(arguments)


if __name__ == "__main__":
    sys.exit(_run(*sys.argv[1:]))
