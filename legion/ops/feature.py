"""What keeping the site well adds to the league."""

from django.urls import reverse

from legion.core.backup_policy import WHOLE
from legion.core.features import Feature, ToDo
from legion.core.tidying import forget
from legion.engine.phrases import join_names
from legion.ops import failures
from legion.ops.backups.copying import REMIND_AFTER, has_nothing_left_lately, keep_copies_current
from legion.ops.backups.keeping import keep_backups_current
from legion.ops.checkup import backup, backup_copy, disk, title_and_advice, uses_redis
from legion.ops.failures import current_failures
from legion.ops.heartbeats import Part, last_heard, silent_parts
from legion.ops.models import Failure
from legion.ops.pruning import forget_stray_pictures, prune_hourly
from roster.accounts.models import Handler
from roster.seasons.models import Season


def to_dos(viewer: Handler, season: Season) -> list[ToDo]:
    """It never asks Redis, which could keep the home page waiting. A dead one stalls the sweep."""
    if not viewer.is_staff:
        return []
    heard = last_heard()
    # `legion serve` starts every part itself, so there one that is yet to be heard is starting.
    silent = [part for part in silent_parts(heard) if part in heard or uses_redis()]
    troubles = []
    if stopped := [f"the {part.label}" for part in silent if part != Part.SWEEP]:
        troubles.append(
            f"There is no sign of {join_names(stopped)}, so some work isn't being done."
        )
    elif silent:
        troubles.append("Background work has stalled: rolls, deadlines and e-mail are waiting.")
    if failure := current_failures().first():
        troubles.append(f"{title_and_advice(failure)[0]} is failing.")
    if not (last_backup := backup()).is_well:
        troubles.append(f"The daily backup is {last_backup.state.lower()}.")
    if (copy := backup_copy()) and not copy.is_well:
        troubles.append(f"The copy off the server is {copy.state.lower()}.")
    if not disk().is_well:
        troubles.append("The server's disk is nearly full.")
    to_do = ToDo(" ".join(troubles), reverse("health"), "See what to do", is_trouble=True)
    return [to_do] if troubles else []


def copy_reminder(viewer: Handler, season: Season) -> list[ToDo]:
    if not (viewer.is_commissioner and has_nothing_left_lately()):
        return []
    text = f"No backup has left the server for {REMIND_AFTER.days} days. Keep a copy of your own."
    return [ToDo(text, reverse("backups"), "Download a backup")]


FEATURE = Feature(
    to_dos=[to_dos, copy_reminder],
    sweepers=[keep_backups_current, keep_copies_current, prune_hourly],
    pruning=[
        lambda: forget(Failure.objects.all(), "last_at", failures.KEPT_FOR),
        forget_stray_pictures,
    ],
    backup={"ops.DemoMark": WHOLE},
)
