"""What a download must not reveal of the dice."""

from django.db.models import Q

from legion.core.backup_policy import where
from matches.results.models import Outcome

# Publishing a roll reveals its secret and lists, so one that is waiting can't be kept without them.
ROLLED_IN_SECRET = Outcome.objects.filter(kind=Outcome.Kind.ROLL, published_at=None).values("match")
ROLLED_IN_PUBLIC = Outcome.objects.published().rolls().values("match")
to_roll_again = where(Q(match__in=ROLLED_IN_SECRET))
