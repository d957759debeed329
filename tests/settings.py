"""The real settings, on a throwaway data folder. mypy reads these too."""

import atexit
import os
import shutil
import sys
import tempfile

# The tests start hundreds of processes, and each would compile Django afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

_data = tempfile.mkdtemp(prefix="legion-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)

# A developer's own league must never be reached, from here or from a child process.
for _name in (
    *("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY"),
    *("LEGION_URL", "ALLOWED_HOSTS", "CSRF_TRUSTED_ORIGINS", "TRUSTED_PROXIES"),
    *("LEGION_DISCORD_CLIENT_ID", "LEGION_DISCORD_CLIENT_SECRET"),
    *(name for name in os.environ if name.startswith("LEGION_BACKUP_")),
):
    os.environ.pop(_name, None)
os.environ["LEGION_DATA"] = _data
if _url := os.environ.get("LEGION_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = _url

from legion.settings import *  # noqa: E402, F403
from legion.settings import DATA_DIR, DATABASES  # noqa: E402

os.environ.pop("DATABASE_URL", None)

DATABASES["default"]["CONN_MAX_AGE"] = 0
# Tables are made straight from the models; tests/backups/test_new_database.py takes every step.
DATABASES["default"]["TEST"] = {"MIGRATE": False}
if not _url:
    # On disk, not in memory, so that threads contend as they do on a real site.
    DATABASES["default"]["TEST"]["NAME"] = str(DATA_DIR / "test.sqlite3")
    DATABASES["default"]["OPTIONS"]["init_command"] += (
        "; PRAGMA synchronous=OFF; PRAGMA cache_size=-8000"
    )
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 2_000

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client lists all the static files first.
WHITENOISE_AUTOREFRESH = True

# For this process only: the `serve` fixture runs the real settings, with a real worker.
CELERY_TASK_ALWAYS_EAGER = True
CELERY_TASK_EAGER_PROPAGATES = True
