from django.apps import AppConfig

from legion.core.footprint import keep_footprint_small


class CoreConfig(AppConfig):
    name = "legion.core"

    def ready(self) -> None:
        keep_footprint_small()
