"""Forgetting what would otherwise pile up for years. Nothing of the league's history is here."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from time import monotonic

from django.core.files.storage import default_storage
from django.db.models import Min
from django.utils import timezone

from legion.core.features import features
from legion.core.models import League
from matches.shows.models import Show
from matches.stables.models import Stable
from matches.stories.models import Upload
from matches.titles.models import Belt
from roster.accounts.models import Handler
from roster.applications.models import Application
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler

STRAY_PICTURES_KEPT_FOR = timedelta(days=7)

_SECONDS_BETWEEN_PRUNINGS = 60 * 60

_next_pruning = 0.0


def prune_hourly() -> None:
    """A sweeper. Each process has its own timer, since pruning twice does no harm."""
    global _next_pruning
    if monotonic() >= _next_pruning:
        for feature in features():
            for prune in feature.pruning:
                prune()
        _next_pruning = monotonic() + _SECONDS_BETWEEN_PRUNINGS


def forget_stray_pictures() -> None:
    for path in _stray_pictures():
        default_storage.delete(path)


def _stray_pictures() -> Iterator[str]:
    """Files that nothing names, as a crash between saving one and committing leaves."""
    # An older file is another league's: this folder has been given the wrong database.
    founded = Handler.objects.aggregate(at=Min("joined_at"))["at"]
    if founded is None:
        return
    in_use = {upload.path for upload in Upload.objects.only("key")}
    for model in (Wrestler, Application):
        in_use.update(model.objects.values_list("portrait", flat=True))
    in_use.update(*League.objects.values_list("logo", "banner"))
    in_use.update(Show.objects.values_list("poster", flat=True))
    for owner in (Belt, Stable, Team):
        in_use.update(owner.objects.values_list("picture", flat=True))
    cut_off = timezone.now() - STRAY_PICTURES_KEPT_FOR
    for folder in ("emblems", "league", "pictures", "portraits", "posters", "stables"):
        with suppress(FileNotFoundError):
            for path in {
                f"{folder}/{name}" for name in default_storage.listdir(folder)[1]
            } - in_use:
                if founded < default_storage.get_modified_time(path) < cut_off:
                    yield path
