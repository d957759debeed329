"""What the draft adds to the league."""

from league.draft import to_dos
from league.draft.models import RankedChoice, RankedList
from league.draft.picks import PICK_CLOCK, keep_draft_moving
from legion.core.backup_policy import AS_THE_SITE_SHOWS, WHOLE
from legion.core.features import Feature, Rows
from roster.accounts.models import Handler
from roster.signals import roster_changed, season_changed


def _ranked_lists(handler: Handler) -> Rows:
    choices = RankedChoice.objects.filter(ranked_list__in=RankedList.objects.visible_to(handler))
    return choices.order_by("ranked_list", "position").values(
        "ranked_list__team__name", "position", "wrestler__name"
    )


FEATURE = Feature(
    to_dos=[to_dos.for_viewer],
    reactions=[
        roster_changed.then(keep_draft_moving),
        season_changed.then(lambda season: keep_draft_moving()),
    ],
    deadlines=[PICK_CLOCK],
    personal_data={"ranked_lists": _ranked_lists},
    backup={
        "league.RankedList": AS_THE_SITE_SHOWS,
        "league.Draft": WHOLE,
        "league.Place": WHOLE,
        "league.RankedChoice": WHOLE,
    },
)
