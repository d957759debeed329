"""What is kept of awards and honours. Who holds an award that gives HP is in the ledger."""

from typing import Self

from django.db import models
from django.db.models import Q

from matches.results.models import Score
from matches.shows.models import Show
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


class AwardDecision(models.Model):
    """What was known when an award was decided, so that a later correction can be noticed."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="award_decisions")
    source = models.CharField(max_length=80, unique=True)
    """As in the ledger."""
    leaders = models.JSONField(default=list)
    """The ids of the wrestlers, or for the Cup the teams, that the results favoured then."""
    is_withheld = models.BooleanField(default=False)
    """Given to nobody on purpose, so it isn't waiting to be given."""
    own_interest = models.BooleanField(default=False)


class EarlyEnd(models.Model):
    season = models.OneToOneField(Season, models.CASCADE, related_name="early_end")
    reason = models.TextField()


def rope_stands(score: str = "") -> Q:
    """A rope lapses with its result, or if its wrestler is ruled out. `score` leads to a Score."""
    return Q(**{f"{score}outcome__voided_at": None, f"{score}entrant__removed_by": ""})


class RopeQuerySet(models.QuerySet["Rope"]):
    def standing(self) -> Self:
        return self.filter(rope_stands("score__"))

    def lapsed(self) -> Self:
        return self.exclude(rope_stands("score__"))


class Rope(models.Model):
    """One of a published show's three honours, for one performance."""

    class Place(models.IntegerChoices):
        TOP = 1, "Top Rope"
        CENTER = 2, "Center Rope"
        BOTTOM = 3, "Bottom Rope"

    show = models.ForeignKey(Show, models.CASCADE, related_name="ropes")
    place = models.PositiveSmallIntegerField(choices=Place)
    score = models.OneToOneField(Score, models.CASCADE, related_name="rope")
    citation = models.TextField(blank=True)

    objects = RopeQuerySet.as_manager()

    class Meta:
        ordering = ["place"]
        constraints = [models.UniqueConstraint(fields=["show", "place"], name="one_to_a_rope")]

    @property
    def wrestler(self) -> Wrestler:
        assert self.score.entrant.wrestler
        return self.score.entrant.wrestler
