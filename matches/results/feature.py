"""What results add to the league."""

from django.db.models import Q

from legion.core.backup_policy import WHOLE, Policy, where
from legion.core.features import Feature
from matches.results.sealed import ROLLED_IN_SECRET
from matches.results.tasks import resend_waiting_rolls

FEATURE = Feature(
    sweepers=[resend_waiting_rolls],
    backup={
        "matches.Outcome": Policy(keep=where(~Q(match__in=ROLLED_IN_SECRET))),
        "matches.Seal": Policy(keep=where(Q(outcome__published_at__isnull=False))),
        "matches.Score": WHOLE,
    },
)
