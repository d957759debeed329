from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from legion.core.colours import COLOURS
from legion.core.text import MAX_KEY_LENGTH
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


class Team(models.Model):
    """A team lasts one season."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="teams")
    number = models.PositiveSmallIntegerField()
    """Its place in the draft order, from 1."""
    name = models.CharField(max_length=60)
    name_key = models.CharField(max_length=MAX_KEY_LENGTH)
    colour = models.CharField(max_length=10, choices=[(name, name.title()) for name in COLOURS])
    picture = models.FileField(upload_to="emblems", blank=True, default="")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["season", "number"], name="one_team_to_a_number"),
            models.UniqueConstraint(fields=["season", "name_key"], name="one_team_to_a_name"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("team", args=[self.pk])


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> Self:
        """For a finished season, the teams as they finished."""
        return self.filter(left_at=None)

    def teams_by_wrestler(self, season: Season) -> dict[int, Team]:
        places = self.current().filter(season=season).select_related("team")
        return {place.wrestler_id: place.team for place in places}


class Membership(models.Model):
    season = models.ForeignKey(Season, models.PROTECT, related_name="memberships")
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="memberships")
    is_captain = models.BooleanField(default=False)
    pick = models.PositiveSmallIntegerField(null=True)
    """The number of the draft pick, from 1, if that is how they came."""
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        ordering = ["-is_captain", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["season", "wrestler"], condition=Q(left_at=None), name="one_team_at_a_time"
            ),
            models.UniqueConstraint(
                fields=["team"],
                condition=Q(left_at=None, is_captain=True),
                name="one_captain_to_a_team",
            ),
            models.UniqueConstraint(fields=["season", "pick"], name="one_wrestler_to_a_pick"),
        ]
