"""What seasons add to the league."""

from league.seasons import to_dos
from league.seasons.models import ReturnAnswer
from legion.core.backup_policy import WHOLE
from legion.core.features import Feature, Rows
from roster.accounts.models import Handler


def _returning(handler: Handler) -> Rows:
    answers = ReturnAnswer.objects.filter(wrestler__handler=handler).order_by("pk")
    return answers.values("wrestler__name", "season__name", "is_returning")


FEATURE = Feature(
    to_dos=[to_dos.for_viewer],
    personal_data={"returning": _returning},
    backup={"league.ClosingSheet": WHOLE, "league.ReturnAnswer": WHOLE, "roster.Season": WHOLE},
)
