from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from legion.core.text import MAX_KEY_LENGTH
from matches.shows.models import Match
from matches.stories.models.pieces import Piece
from roster.accounts.models import Handler, Viewer
from roster.wrestlers.models import Wrestler

MAX_FEUD_NAME_LENGTH = 100


class FeudQuerySet(models.QuerySet["Feud"]):
    def public(self) -> Self:
        """Not those that were started, or last worded, by somebody whose writing is hidden."""
        hidden = Handler.objects.filter(writing_hidden=True)
        return self.exclude(started_by__in=hidden).exclude(reworded_by__in=hidden)

    def visible_to(self, viewer: Viewer) -> Self:
        """Staff can open a hidden one, to reword or remove it."""
        return self if viewer.is_staff else self.public()

    def under_way(self) -> Self:
        return self.filter(ended_at=None)

    def billed(self) -> Self:
        """With who is in each."""
        cast = Wrestler.objects.only("name", "portrait", "handler")
        return self.prefetch_related(models.Prefetch("characters", cast))


class Feud(models.Model):
    """A storyline. It is public from the start, and shows only what is public already."""

    name = models.CharField(max_length=MAX_FEUD_NAME_LENGTH)
    name_key = models.CharField(max_length=MAX_KEY_LENGTH)
    synopsis = models.TextField(blank=True)
    characters = models.ManyToManyField(Wrestler, related_name="feuds")
    matches = models.ManyToManyField(Match, related_name="feuds")
    pieces = models.ManyToManyField(Piece, related_name="feuds")
    started_by = models.ForeignKey(Handler, models.PROTECT, related_name="feuds_started")
    started_at = models.DateTimeField(default=timezone.now)
    reworded_by = models.ForeignKey(Handler, models.PROTECT, null=True, related_name="+")
    ended_at = models.DateTimeField(null=True)
    version = models.PositiveIntegerField(default=0)
    """Counts edits."""

    objects = FeudQuerySet.as_manager()

    class Meta:
        ordering = [models.F("ended_at").desc(nulls_first=True), "-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["name_key"], condition=Q(ended_at=None), name="one_running_feud_to_a_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("feud", args=[self.pk])
