"""Rulings and voids."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Flag, ReasonSerializer, Whole
from legion.core.api.views import operation
from matches.results import corrections
from matches.shows.api.fields import MOST_PLACES
from matches.shows.api.matches import MatchSerializer, MatchStep


def seen_result() -> Whole:
    """Required, so that a request that is sent twice can't undo a result that nobody has read."""
    return Whole(0, MOST_PLACES, help_text="The `number` of the result that stands, or 0 for none.")


class RulingSerializer(ReasonSerializer):
    by = serializers.ChoiceField([by.value for by in corrections.RULINGS])
    against = Whole(
        0,
        MOST_PLACES,
        required=False,
        allow_null=True,
        help_text="The side, from 0, that forfeits or is disqualified.",
    )
    seen = seen_result()


class Ruling(MatchStep):
    @operation(
        "matches_rule",
        "Enter a ruling",
        takes=RulingSerializer,
        gives=MatchSerializer,
        examples={"Example": {"by": "forfeit", "against": 1, "reason": "No show", "seen": 1}},
    )
    def post(self, request: Request, pk: int) -> Response:
        """With three sides or more, a forfeit or disqualification removes that side alone.

        A double one is a loss for every side.
        """
        return self.step(corrections.enter_ruling, pk, RulingSerializer)


class VoidSerializer(ReasonSerializer):
    roll_again = Flag(help_text="Queue a fresh roll now.")
    let_back = Flag(required=False, help_text="Let sides that were ruled out back in.")
    seen = seen_result()


class Void(MatchStep):
    @operation(
        "matches_void",
        "Void a result",
        takes=VoidSerializer,
        gives=MatchSerializer,
        examples={"Example": {"reason": "The wrong list", "roll_again": True, "seen": 1}},
    )
    def post(self, request: Request, pk: int) -> Response:
        """It stops counting at once, and stays on view with the reason."""
        return self.step(corrections.void_match, pk, VoidSerializer)
