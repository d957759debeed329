"""What the core itself needs of the sweep, and keeps about people."""

from legion.core.backup_policy import AS_THE_SITE_SHOWS, LEFT_OUT, WHOLE
from legion.core.features import Feature
from legion.core.models import LogEntry, Notice
from legion.core.tasks import resend_due_notices
from legion.core.tidying import NOTICES_KEPT_FOR, forget, forget_expired
from legion.core.timeline import keep_time

FEATURE = Feature(
    sweepers=[keep_time, resend_due_notices, forget_expired],
    pruning=[lambda: forget(Notice.objects.all(), "created_at", NOTICES_KEPT_FOR)],
    personal_data={
        "notices": lambda handler: Notice.objects.visible_to(handler).values(
            "subject", "body", "summary", "link", "created_at", "read_at"
        ),
        "log": lambda handler: (
            LogEntry.objects.visible_to(handler)
            .filter(actor=handler)
            .values("at", "summary", "reason", "own_interest")
        ),
    },
    backup={
        "auth.Group": WHOLE,
        "auth.Permission": WHOLE,
        "contenttypes.ContentType": WHOLE,
        "core.League": WHOLE,
        "core.LogEntry": WHOLE,
        "core.Attempt": LEFT_OUT,
        "core.Notice": AS_THE_SITE_SHOWS,
        "sessions.Session": LEFT_OUT,
    },
)
