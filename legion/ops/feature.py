"""What keeping the site well adds to the league."""

from legion.core.backup_policy import WHOLE
from legion.core.features import Feature
from legion.core.tidying import forget
from legion.ops import failures, to_dos
from legion.ops.backups.keeping import keep_backups_current
from legion.ops.models import Failure
from legion.ops.pruning import forget_stray_pictures, prune_hourly

FEATURE = Feature(
    to_dos=[to_dos.for_viewer],
    sweepers=[keep_backups_current, prune_hourly],
    pruning=[
        lambda: forget(Failure.objects.all(), "last_at", failures.KEPT_FOR),
        forget_stray_pictures,
    ],
    backup={"ops.DemoMark": WHOLE},
)
