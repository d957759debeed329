from importlib import import_module

from django.apps import AppConfig

from legion.core.features import features


class OpsConfig(AppConfig):
    name = "legion.ops"

    def ready(self) -> None:
        # Not in legion/__init__.py, as is usual, because the engine must load without Celery.
        import_module("legion.celery")
        features()
