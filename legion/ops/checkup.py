"""How the site is doing, in words for a volunteer: what is wrong, and what to do about it."""

import shutil
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.template.defaultfilters import filesizeformat

from legion.ops.backups.copying import (
    copy_failure,
    is_copy_overdue,
    last_copied_at,
    waiting_backups,
)
from legion.ops.backups.keeping import latest_backup, latest_failure
from legion.ops.failures import MAIL
from legion.ops.heartbeats import Part, last_heard, silent_parts
from legion.ops.models import Failure

LEAST_FREE_MEGABYTES = 200
_SECONDS_FOR_REDIS = 2

_DUTIES = {
    Part.WORKER: "Rolls matches, keeps deadlines, and sends e-mail and Discord posts.",
    Part.SCHEDULER: "Asks for a sweep every few seconds.",
    Part.LAB: "Works out the Strategy Lab's answers, the odds and the balance report, "
    "and takes the daily backup.",
    Part.SWEEP: "Does whatever is due, and picks up whatever was dropped.",
}
_ADVICE_ON_MAIL = (
    "Check EMAIL_URL and DEFAULT_FROM_EMAIL on the server. Each message is tried again for some "
    "hours, and every notice is on the site as well."
)
_ADVICE_ON_ANY_JOB = (
    "Legion tries again by itself. If it keeps failing, look for {job} in the server's log, "
    "and report what it says as a fault."
)


@dataclass(frozen=True)
class Sign:
    """One thing that the site depends on."""

    name: str
    about: str
    is_well: bool
    state: str
    advice: str
    """For when it isn't well."""
    at: datetime | None = None


def uses_redis() -> bool:
    """Without it, one `legion serve` is running every part."""
    return not settings.CELERY_BROKER_URL.startswith("memory://")


def signs() -> list[Sign]:
    heard = last_heard()
    silent = silent_parts(heard)
    parts = [
        _process(part, heard.get(part), is_well=part not in silent)
        for part in (Part.WORKER, Part.SCHEDULER, Part.LAB)
    ]
    queue = [_redis()] if uses_redis() else []
    stopped = [sign for sign in (*parts[:2], *queue) if not sign.is_well]
    sweep = Sign(
        "The sweep",
        _DUTIES[Part.SWEEP],
        is_well=Part.SWEEP not in silent,
        state="Stalled" if Part.SWEEP in silent else "Keeping up",
        advice="It will catch up by itself once the rest is running."
        if stopped
        else f"The worker is running, but seems to be stuck. {_how_to('restart', Part.WORKER)}",
        at=heard.get(Part.SWEEP),
    )
    return [*parts, *queue, sweep, disk()]


def disk() -> Sign:
    free = shutil.disk_usage(settings.DATA_DIR).free // 2**20
    is_well = free >= LEAST_FREE_MEGABYTES
    return Sign(
        "The disk",
        f"The data folder has room for {free:,} MB more.",
        is_well,
        state="Has room" if is_well else "Nearly full",
        advice="Free some space on the server. Nothing can be saved once it is full.",
    )


def backup() -> Sign:
    latest, failure = latest_backup(), latest_failure()
    is_overdue = latest is not None and latest.is_overdue
    if failure:
        state = "Failing"
        advice = f"{failure.cause}. Put that right on the server: Legion tries again every hour."
    else:
        state = "Overdue" if is_overdue else "Up to date" if latest else "None yet"
        advice = "The next is taken as soon as the sweep and the Lab's worker are running."
    return Sign(
        "The last backup",
        f"{latest.kind.label}, {filesizeformat(latest.size)}." if latest else "One is taken daily.",
        is_well=not (failure or is_overdue),
        state=state,
        advice=advice,
        at=latest.taken_at if latest else None,
    )


def backup_copy() -> Sign | None:
    if not settings.BACKUP_COPY:
        return None
    failure, is_overdue, at = copy_failure(), is_copy_overdue(), last_copied_at()
    if failure:
        state = "Failing"
        advice = (
            f"{failure.cause}. Check LEGION_BACKUP_COPY and its settings on the server: "
            "Legion tries again every hour, and when it is restarted."
        )
    else:
        settled = "Up to date" if at else "None yet"
        state = "Overdue" if is_overdue else "Waiting" if waiting_backups() else settled
        advice = "The Lab's worker sends it. If that is running, the place may have hung."
    return Sign(
        "The copy off the server",
        "Each automatic backup is sent there, and read back.",
        is_well=not (failure or is_overdue),
        state=state,
        advice=advice,
        at=at,
    )


def title_and_advice(failure: Failure) -> tuple[str, str]:
    if failure.job == MAIL:
        return "Sending e-mail", _ADVICE_ON_MAIL
    name = failure.job.rpartition(".")[2]
    return f"The job “{name.replace('_', ' ')}”", _ADVICE_ON_ANY_JOB.format(job=name)


def _process(part: Part, heard_at: datetime | None, *, is_well: bool) -> Sign:
    state = "Running" if is_well else "Stopped" if heard_at else "Never started"
    advice = f"Its work waits, and nothing is lost. {_how_to('up -d', part)}"
    return Sign(f"The {part.label}", _DUTIES[part], is_well, state, advice, heard_at)


def _redis() -> Sign:
    import redis  # 7 MB that a site with no Redis can spare

    patience = {"socket_connect_timeout": _SECONDS_FOR_REDIS, "socket_timeout": _SECONDS_FOR_REDIS}
    try:
        with redis.Redis.from_url(settings.CELERY_BROKER_URL, retry=None, **patience) as server:
            # A full or read-only Redis answers a ping, and still takes no task.
            is_well = bool(server.set("legion-checkup", "", px=1))
    except redis.RedisError:
        is_well = False
    return Sign(
        "Redis",
        "Carries work to the workers.",
        is_well,
        state="Answering" if is_well else "Not answering",
        advice=f"Work waits, and nothing is lost. {_how_to('up -d', 'redis')}",
    )


def _how_to(command: str, service: str) -> str:
    if not uses_redis():
        return "Stop legion serve, and start it again."
    return (
        f"On the server, run “docker compose {command} {service}”, or start it as you usually do. "
        f"“docker compose logs {service}” says what happened."
    )
