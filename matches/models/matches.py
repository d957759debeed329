from itertools import groupby
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from legion.engine.bout import MatchType
from legion.engine.house.rules import Billing
from legion.engine.legality import MAX_NAME_LENGTH
from legion.engine.phrases import join_names
from matches.models.shows import Show
from roster.models import Handler, Team, Wrestler
from roster.models.handlers import Viewer

ZENITH = "zenith"
TYPES = {**{kind.value: kind.label for kind in MatchType}, ZENITH: "Zenith"}
BILLINGS = {billing.value: billing.label.capitalize() for billing in Billing}
MOST_SIDES_NAMED = 4


class MatchQuerySet(models.QuerySet["Match"]):
    def visible_to(self, viewer: Viewer) -> Self:
        """A card is staff's alone until it is announced."""
        matches = self.defer("bout")
        return matches if viewer.is_staff else matches.exclude(show__state=Show.State.DRAFT)

    def confided_to(self, handler: Handler) -> Self:
        """The matches whose result a handler may know before it is published."""
        wrestling = Entrant.objects.filter(wrestler__handler=handler).values("match")
        return self.filter(Q(pk__in=wrestling) | Q(pk__in=handler.matches_to_write.values("pk")))


class Match(models.Model):
    """A match on a show or, with no show, an exhibition that a visitor set up."""

    NO_TIME_LIMIT = 0

    show = models.ForeignKey(Show, models.CASCADE, null=True, related_name="matches")
    position = models.PositiveSmallIntegerField(default=0)
    type = models.CharField(max_length=20, choices=TYPES)
    elimination = models.BooleanField(default=False)
    stipulation = models.CharField(max_length=100, blank=True)
    is_written = models.BooleanField(default=False)
    """Decided by the booker from the writing, with no dice."""
    is_exhibition = models.BooleanField(default=False)
    """For no points. On a show it counts in careers, but in no season's table."""
    writers = models.ManyToManyField(Handler, related_name="matches_to_write")

    # Only house rules look at these.
    billing = models.CharField(max_length=20, choices=BILLINGS, blank=True)
    """Blank follows its place on the card."""
    is_feud = models.BooleanField(default=False)
    time_limit = models.PositiveSmallIntegerField(null=True)
    """In turns, or `NO_TIME_LIMIT`. Null follows the season."""
    cup_tie = models.CharField(max_length=120, blank=True)
    """Which tie of a knock-out cup it is, as billed: "Iron Cup: semi-final 1"."""

    # Copied when the show locks.
    win_points = models.PositiveSmallIntegerField(default=0)
    draw_points = models.PositiveSmallIntegerField(default=0)
    prize_hp = models.PositiveSmallIntegerField(null=True)
    locked_terms = models.JSONField(null=True)
    """The bout's house rules in brief, so that a card can bill them without reading the bout."""
    bout = models.JSONField(null=True)
    """Secret. A visitor's exhibition has its seed in here; a show's match gets it from a seal."""

    form_token = models.CharField(max_length=64, blank=True)
    """Stands for one sending of one form, so that a double click makes one match."""
    created_at = models.DateTimeField(auto_now_add=True)
    queued_at = models.DateTimeField(null=True, db_index=True)
    """Set while the match is waiting for a worker to roll it."""
    roll_tries = models.PositiveSmallIntegerField(default=0)
    """How often a worker has begun on it since it was queued."""
    failure = models.TextField(blank=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["form_token"], condition=~Q(form_token=""), name="one_match_to_a_form"
            )
        ]

    def __str__(self) -> str:
        sides = self.sides()
        if self.type == ZENITH:
            return "The Zenith"
        if len(sides) > MOST_SIDES_NAMED:
            return f"{len(sides)}-way {self.get_type_display().lower()}"
        return " vs. ".join(join_names([str(entrant) for entrant in side]) for side in sides)

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    def sides(self) -> list[list["Entrant"]]:
        return [list(side) for _, side in groupby(self.entrants.all(), lambda e: e.side)]


class Entrant(models.Model):
    """A place in a match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="entrants")
    side = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField(default=0)
    wrestler = models.ForeignKey(Wrestler, models.PROTECT, null=True, related_name="appearances")
    """Null for a pasted sheet."""
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    """As billed, and as the transcript has it."""
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="appearances")
    on_loan = models.BooleanField(default=False)
    """A free agent who scores for `team` in this match alone."""
    sheet = models.JSONField(null=True)
    """Secret: the wrestler as locked."""
    word = models.CharField(max_length=100, blank=True)
    """Secret: the handler's lucky word."""
    removed_by = models.CharField(max_length=20, blank=True)
    """Secret until the result is known: "forfeit" or "disqualification"."""

    class Meta:
        ordering = ["side", "place", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["match", "wrestler"], name="once_in_a_match"),
        ]

    def __str__(self) -> str:
        return self.name
