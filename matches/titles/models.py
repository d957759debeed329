"""Belts. Who holds one is not here: `matches.titles.lineage` works that out."""

from django.db import models
from django.db.models import F, Q
from django.templatetags.static import static
from django.urls import reverse

from legion.core.text import MAX_KEY_LENGTH, with_the
from matches.shows.models import Match
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler

MAX_BELT_NAME_LENGTH = 80


class Belt(models.Model):
    class Size(models.IntegerChoices):
        SINGLES = 1
        TAG = 2, "Tag team"

    name = models.CharField(max_length=MAX_BELT_NAME_LENGTH)
    name_key = models.CharField(max_length=MAX_KEY_LENGTH, unique=True)
    size = models.PositiveSmallIntegerField(choices=Size)
    """How many hold it at once."""
    picture = models.FileField(upload_to="emblems", blank=True, default="")

    class Meta:
        ordering = ["size", "pk"]
        constraints = [models.CheckConstraint(condition=Q(size__in=[1, 2]), name="singles_or_tag")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("title", args=[self.pk])

    @property
    def the_name(self) -> str:
        return with_the(self.name)

    @property
    def picture_url(self) -> str:
        """Its own picture, of any shape, or else the drawn belt."""
        return self.picture.url if self.picture else static("img/belt.svg")


class Stake(models.Model):
    """A belt that was put up in a match."""

    belt = models.ForeignKey(Belt, models.CASCADE, related_name="stakes")
    match = models.ForeignKey(Match, models.CASCADE, related_name="stakes")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["belt", "match"], name="staked_once")]


class BeltDecision(models.Model):
    """What staff did to a belt outside the ring. It is never changed."""

    class Kind(models.TextChoices):
        CROWNED = "crowned"
        VACATED = "vacated"
        RETIRED = "retired"

    belt = models.ForeignKey(Belt, models.CASCADE, related_name="decisions")
    kind = models.CharField(max_length=7, choices=Kind)
    holders = models.ManyToManyField(Wrestler, related_name="crownings")
    at = models.DateTimeField()
    decided_by = models.ForeignKey(Handler, models.PROTECT, related_name="+")
    reason = models.TextField()
    own_interest = models.BooleanField(default=False)


class PastReign(models.Model):
    """One that was over before the belt's history here began, so it never decides who holds it."""

    belt = models.ForeignKey(Belt, models.CASCADE, related_name="past_reigns")
    holders = models.ManyToManyField(Wrestler, related_name="past_reigns")
    off_roster = models.JSONField(default=list)
    """The names of its other holders."""
    began = models.DateField()
    ended = models.DateField()

    class Meta:
        ordering = ["began", "ended", "pk"]
        constraints = [
            models.CheckConstraint(condition=Q(began__lte=F("ended")), name="reign_runs_forward")
        ]
