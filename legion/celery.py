"""The Celery app. `legion.ops` loads it once Django is ready."""

import os
import sys

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "legion.settings")

# Celery's Django support closes stale database connections around each task. It also puts the
# current folder on the import path, where a user's stray file could shadow a module: undo that.
_import_path = sys.path.copy()
app = Celery("legion")
sys.path[:] = _import_path

app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's "current app" belongs to one thread, and the web server has several.
app.set_default()
