import sys
from importlib import import_module

from django.apps import AppConfig

# Django REST framework loads each of these if it is installed. The API uses none of them, and
# together they would take a tenth of the site's memory.
_UNUSED_EXTRAS = ("django.contrib.postgres", "pygments", "requests")


class CoreConfig(AppConfig):
    name = "legion.core"

    def ready(self) -> None:
        hidden = [name for name in _UNUSED_EXTRAS if name not in sys.modules]
        for name in hidden:
            sys.modules[name] = None  # type: ignore[assignment]  # makes importing it fail
        try:
            import_module("rest_framework.compat")
        finally:
            for name in hidden:
                del sys.modules[name]
