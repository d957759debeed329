from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from legion.engine.bout import MatchType
from legion.engine.bout_json import bout_from_json
from legion.engine.legality import MAX_NAME_LENGTH
from legion.engine.result import result_from_json
from legion.engine.transcript import Transcript


class MatchQuerySet(models.QuerySet["Match"]):
    def visible_to(self, viewer: object) -> Self:
        return self.defer("bout")


class Match(models.Model):
    type = models.CharField(max_length=20, choices=[(kind.value, kind.label) for kind in MatchType])
    elimination = models.BooleanField(default=False)
    bout = models.JSONField()
    form_token = models.CharField(max_length=64, unique=True)
    """Stands for one sending of one form, so that a double click makes one match."""
    created_at = models.DateTimeField(auto_now_add=True)
    queued_at = models.DateTimeField(null=True, db_index=True)
    """When its roll was last sent to the queue; null once it is no longer waiting."""
    failure = models.TextField(blank=True)

    objects = MatchQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])


class Entrant(models.Model):
    """A place in a match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="entrants")
    side = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta:
        ordering = ["side", "pk"]

    def __str__(self) -> str:
        return self.name


class OutcomeQuerySet(models.QuerySet["Outcome"]):
    def visible_to(self, viewer: object) -> Self:
        return self.filter(published_at__isnull=False)

    def live(self) -> Self:
        return self.filter(voided_at=None)

    def summaries(self) -> Self:
        """Without the bout and its events, which can run to megabytes."""
        return self.defer("bout", "result")


class Outcome(models.Model):
    """How a match ended. It is published and may be voided, and is otherwise never changed."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="outcomes")
    winning_side = models.PositiveSmallIntegerField()
    by = models.CharField(max_length=20)
    bout = models.JSONField()
    result = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True)
    voided_at = models.DateTimeField(null=True)

    objects = OutcomeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=Q(voided_at=None), name="one_live_outcome_to_a_match"
            )
        ]

    def __str__(self) -> str:
        return f"Outcome {self.pk}"

    @cached_property
    def transcript(self) -> Transcript:
        return Transcript(bout_from_json(self.bout), result_from_json(self.result))
