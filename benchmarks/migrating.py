"""Runs a `legion` command, and writes to a file the processor seconds that it spent migrating.

python benchmarks/migrating.py FILE restore …
"""

import sys
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

from django.db.migrations.executor import MigrationExecutor

from legion.cli.main import main as legion


def main() -> int:
    report, migrate, spent = Path(sys.argv.pop(1)), MigrationExecutor.migrate, []

    def timed(*args: Any, **kwargs: Any) -> Any:
        start = time.process_time()
        state = migrate(*args, **kwargs)
        spent.append(time.process_time() - start)
        return state

    with patch.object(MigrationExecutor, "migrate", timed):
        status = legion()
    report.write_text(str(sum(spent)), encoding="utf-8")
    return status


if __name__ == "__main__":
    sys.exit(main())
