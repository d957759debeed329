"""Celery: the queues and the schedule."""

from legion.settings.connections import broker_url

CELERY_BROKER_URL = broker_url()
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float] = (
    # The in-memory broker is polled, by default only once a second.
    {"polling_interval": 0.05}
    if CELERY_BROKER_URL.startswith("memory://")
    else {
        # A page that sends a task must not wait on a Redis that is down, or that hangs.
        "socket_connect_timeout": 2,
        "socket_timeout": 4,
        "max_retries": 0,
        # The sweep sends again what a dead worker held, so Redis needn't keep track of it. With
        # this on, kombu crashes a worker that holds a message when Redis goes away.
        "ack_emulation": False,
    }
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for Redis however long it is away
CELERY_TASK_ACKS_LATE = True
CELERY_TASK_IGNORE_RESULT = True
# The Lab has a queue and workers of its own, so that it never delays a show.
LAB_QUEUE = "lab"
# With Redis, 0 goes first. Rolls and the sweep overtake whatever waits on somebody else's server.
_LAST = {"priority": 9}
CELERY_TASK_ROUTES = {
    "league.lab.tasks.take_step": {"queue": LAB_QUEUE},
    "legion.ops.backups.keeping.take_daily_backup": {"queue": LAB_QUEUE},
    "legion.ops.backups.copying.copy_backups": {"queue": LAB_QUEUE},
    "*.mail_*": _LAST,
    "*.post_to_discord": _LAST,
}
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# The schedule is fixed and its one task is safe to repeat, so beat needs no file of its own.
CELERY_BEAT_SCHEDULER = "legion.ops.scheduler:SteadyScheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "legion.ops.tasks.sweep", "schedule": 15, "options": {"expires": 60}},
}
