"""What teams add to the league."""

from legion.core.backup_policy import WHOLE
from legion.core.features import Feature, Rows
from roster.accounts.models import Handler
from roster.teams.models import Membership


def _teams(handler: Handler) -> Rows:
    places = Membership.objects.filter(wrestler__handler=handler).order_by("pk")
    return places.values(
        "wrestler__name", "season__name", "team__name", "is_captain", "pick", "left_at"
    )


FEATURE = Feature(
    personal_data={"teams": _teams},
    backup={"roster.Membership": WHOLE, "roster.Team": WHOLE},
)
