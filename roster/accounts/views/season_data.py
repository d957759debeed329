"""What the seasons add to a handler's download of their own data."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from league.booking.models import Absence, Challenge, Pair, teams_captained_by
from league.draft.models import RankedChoice, RankedList
from league.seasons.models import ReturnAnswer
from matches.shows.models import Entrant, Match
from roster.accounts.models import Handler
from roster.teams.models import Membership

Rows = Iterable[Mapping[str, Any]]


def _teams(handler: Handler) -> Rows:
    places = Membership.objects.filter(wrestler__handler=handler).order_by("pk")
    return places.values(
        "wrestler__name", "season__name", "team__name", "is_captain", "pick", "left_at"
    )


def _matches(handler: Handler) -> Rows:
    """With no results, and so nothing that is under embargo."""
    places = Entrant.objects.filter(
        wrestler__handler=handler, match__in=Match.objects.visible_to(handler).exclude(show=None)
    )
    return places.order_by("match").values(
        "match", "name", "match__show__season__name", "match__show__week", "word", "sheet"
    )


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


def _ranked_lists(handler: Handler) -> Rows:
    choices = RankedChoice.objects.filter(ranked_list__in=RankedList.objects.visible_to(handler))
    return choices.order_by("ranked_list", "position").values(
        "ranked_list__team__name", "position", "wrestler__name"
    )


def _returning(handler: Handler) -> Rows:
    answers = ReturnAnswer.objects.filter(wrestler__handler=handler).order_by("pk")
    return answers.values("wrestler__name", "season__name", "is_returning")


def _predictions(handler: Handler) -> Rows:
    picks = handler.predictions.standing().order_by("match")
    return picks.values("match", "match__show__season__name", "match__show__week", "entrant__name")


def _ballots(handler: Handler) -> Rows:
    """Only those still to be counted exist."""
    ballots = handler.ballots.order_by("vote")
    return ballots.values("vote__season__name", "vote__award", "vote__show__week", "wrestler__name")


PARTS: dict[str, Callable[[Handler], Rows]] = {
    "teams": _teams,
    "matches": _matches,
    "absences": _absences,
    "challenges": _challenges,
    "pairs": _pairs,
    "ranked_lists": _ranked_lists,
    "returning": _returning,
    "predictions": _predictions,
    "ballots": _ballots,
}
