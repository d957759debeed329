"""What players predict. Points are counted from the results, and never stored."""

from typing import Self

from django.db import models
from django.db.models import Q

from matches.shows.models import Entrant, Match, Show
from roster.accounts.models import Handler, Viewer

_IS_LOCKED = Q(match__show__state__in=[Show.State.LOCKED, Show.State.PUBLISHED])


class PredictionQuerySet(models.QuerySet["Prediction"]):
    def public(self) -> Self:
        return self.filter(_IS_LOCKED)

    def secret(self) -> Self:
        return self.exclude(_IS_LOCKED)

    def visible_to(self, viewer: Viewer) -> Self:
        """Until the lock a pick is its player's alone. Staff play too, so they see no more."""
        if isinstance(viewer, Handler):
            return self.filter(_IS_LOCKED | Q(player=viewer))
        return self.public()

    def standing(self) -> Self:
        """Without those that a change of card has overtaken."""
        return self.filter(entrant__isnull=False, match__is_exhibition=False)


class Prediction(models.Model):
    """One player's pick for one match. ("Pick" alone is the draft's word.)"""

    player = models.ForeignKey(Handler, models.CASCADE, related_name="predictions")
    match = models.ForeignKey(Match, models.CASCADE, related_name="predictions")
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    """Not a side's number, which a swap would change. Null once taken out of the match."""

    objects = PredictionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "player"], name="one_prediction_to_a_match")
        ]
