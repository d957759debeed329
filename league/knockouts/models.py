"""Knock-out cups. Who has gone through is not here: `league.knockouts.bracket` works that out."""

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from legion.core.text import MAX_KEY_LENGTH, with_the
from matches.shows.models import Match
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler

MAX_CUP_NAME_LENGTH = 60
MAX_CUP_ENTRANTS = 128


class Knockout(models.Model):
    class Seeding(models.TextChoices):
        TABLE = "table", "Seeded by the wrestlers' table"
        GIVEN = "given", "Seeded in the order given"
        DRAWN = "drawn", "Drawn by lot"

    season = models.ForeignKey(Season, models.CASCADE, related_name="knockouts")
    name = models.CharField(max_length=MAX_CUP_NAME_LENGTH)
    name_key = models.CharField(max_length=MAX_KEY_LENGTH)
    size = models.PositiveSmallIntegerField()
    """How many entered. It fixes the bracket, even if an entrant's approval is undone."""
    seeding = models.CharField(max_length=5, choices=Seeding)
    draw_seed = models.CharField(max_length=64, blank=True)
    called_off_for = models.TextField(blank=True)
    """The reason, if it has been called off."""
    hailed = models.ForeignKey(Wrestler, models.SET_NULL, null=True, related_name="+")
    """The winner that people were last told of. Who has won is the bracket's to say."""

    class Meta:
        verbose_name = "cup"
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["season", "name_key"],
                condition=Q(called_off_for=""),
                name="one_knockout_to_a_name",
            ),
            models.CheckConstraint(
                condition=Q(size__range=(2, MAX_CUP_ENTRANTS)), name="knockouts_fit_a_bracket"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("knockout", args=[self.pk])

    @property
    def the_name(self) -> str:
        return with_the(self.name)


class KnockoutEntrant(models.Model):
    knockout = models.ForeignKey(Knockout, models.CASCADE, related_name="entrants")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="knockout_places")
    rank = models.PositiveSmallIntegerField()
    """From 1: their seeding, or their place in the draw."""

    class Meta:
        ordering = ["rank"]
        constraints = [
            models.UniqueConstraint(fields=["knockout", "wrestler"], name="once_in_a_knockout"),
            models.UniqueConstraint(fields=["knockout", "rank"], name="one_entrant_to_a_rank"),
        ]


class TieMatch(models.Model):
    """A match that was booked for a tie. Taking it off the card makes the tie due again."""

    knockout = models.ForeignKey(Knockout, models.CASCADE, related_name="tie_matches")
    tie = models.PositiveSmallIntegerField()
    match = models.OneToOneField(Match, models.CASCADE, related_name="tie_match")


class Walkover(models.Model):
    knockout = models.ForeignKey(Knockout, models.CASCADE, related_name="walkovers")
    tie = models.PositiveSmallIntegerField()
    winner = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")
    loser = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")
    reason = models.TextField()
    own_interest = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["knockout", "tie"], name="one_walkover_to_a_tie"),
            models.CheckConstraint(condition=~Q(winner=F("loser")), name="walk_over_another"),
        ]
