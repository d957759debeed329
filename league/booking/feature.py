"""What booking adds to the league."""

from league.booking import to_dos
from league.booking.absences import who_is_missing
from league.booking.models import Absence, Challenge, Pair, teams_captained_by
from legion.core.backup_policy import WHOLE
from legion.core.features import Feature, Rows
from matches.signals import missing_from
from roster.accounts.models import Handler
from roster.teams.models import Membership


def _absences(handler: Handler) -> Rows:
    absences = Absence.objects.filter(wrestler__handler=handler).order_by("pk")
    return absences.values("wrestler__name", "show__season__name", "show__week")


def _challenges(handler: Handler) -> Rows:
    squad = Membership.objects.current().filter(team__in=teams_captained_by(handler))
    issued = Challenge.objects.visible_to(handler).filter(challenger__in=squad.values("wrestler"))
    return issued.values(
        "show__season__name", "show__week", "challenger__name", "opponent__name", "state"
    )


def _pairs(handler: Handler) -> Rows:
    pairs = Pair.objects.filter(team__in=teams_captained_by(handler))
    return pairs.values("show__season__name", "show__week", "starter__name", "partner__name")


FEATURE = Feature(
    to_dos=[to_dos.for_viewer],
    reactions=[missing_from.then(lambda shows: who_is_missing(shows).items())],
    personal_data={"absences": _absences, "challenges": _challenges, "pairs": _pairs},
    backup={
        "league.Absence": WHOLE,
        "league.Challenge": WHOLE,
        "league.Pair": WHOLE,
        "league.ProposedCard": WHOLE,
    },
)
