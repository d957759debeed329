"""Forgetting what would otherwise pile up for years. Nothing of the league's history is here."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from time import monotonic
from typing import Any

from django.core.files.storage import default_storage
from django.db.models import Min, QuerySet
from django.utils import timezone

from league.lab.runs import prune_runs
from legion.core.actions import action
from legion.core.features import features
from legion.core.models import Notice
from legion.ops import failures
from legion.ops.models import Failure
from matches.results.models import Outcome
from matches.shows.models import Match
from matches.stories.models import Post, Upload
from roster.accounts.models import Handler, Invitation
from roster.applications.models import Application
from roster.wrestlers.models import Wrestler

NOTICES_KEPT_FOR = timedelta(days=365)
SPENT_KEPT_FOR = timedelta(days=90)
"""Invitations that have run out, and the record of posts to Discord."""
MOST_EXHIBITIONS_KEPT = 2_000
STRAY_PICTURES_KEPT_FOR = timedelta(days=7)

_SECONDS_BETWEEN_PRUNINGS = 60 * 60
# More than can be added in an hour, and few enough not to keep anyone's change waiting.
_AT_A_TIME = 500

_next_pruning = 0.0


def prune_hourly() -> None:
    """A sweeper. Each process has its own timer, since pruning twice does no harm."""
    global _next_pruning
    if monotonic() >= _next_pruning:
        prune()
        _next_pruning = monotonic() + _SECONDS_BETWEEN_PRUNINGS


def prune() -> None:
    now = timezone.now()
    settled_posts = Post.objects.filter(state__in=(Post.State.SENT, Post.State.DROPPED))
    old_rows: list[QuerySet[Any]] = [
        Notice.objects.filter(created_at__lt=now - NOTICES_KEPT_FOR),
        Invitation.objects.filter(expires_at__lt=now - SPENT_KEPT_FOR),
        settled_posts.filter(stale_at__lt=now - SPENT_KEPT_FOR),
        Failure.objects.filter(last_at__lt=now - failures.KEPT_FOR),
    ]
    for rows in old_rows:
        if rows.exists():
            rows.delete()
    if _surplus_exhibitions():
        _forget_exhibitions()
    prune_runs()
    for feature in features():
        for forget in feature.pruning:
            forget()
    for path in _stray_pictures():
        default_storage.delete(path)


def _surplus_exhibitions() -> list[int]:
    """Visitors' own. An exhibition on a show is part of the history."""
    newest_first = Match.objects.filter(show=None).order_by("-pk").values_list("pk", flat=True)
    return list(newest_first[MOST_EXHIBITIONS_KEPT:][:_AT_A_TIME])


@action
def _forget_exhibitions() -> None:
    surplus = _surplus_exhibitions()
    Outcome.objects.filter(match__in=surplus).only("pk").delete()
    Match.objects.filter(pk__in=surplus).only("pk").delete()


def _stray_pictures() -> Iterator[str]:
    """Files that nothing names, as a crash between saving one and committing leaves."""
    # An older file is another league's: this folder has been given the wrong database.
    founded = Handler.objects.aggregate(at=Min("joined_at"))["at"]
    if founded is None:
        return
    in_use = {upload.path for upload in Upload.objects.only("key")}
    for model in (Wrestler, Application):
        in_use.update(model.objects.values_list("portrait", flat=True))
    cut_off = timezone.now() - STRAY_PICTURES_KEPT_FOR
    for folder in ("pictures", "portraits"):
        with suppress(FileNotFoundError):
            for path in {
                f"{folder}/{name}" for name in default_storage.listdir(folder)[1]
            } - in_use:
                if founded < default_storage.get_modified_time(path) < cut_off:
                    yield path
