from django.db import models
from django.db.models import Q
from django.utils import timezone

from matches.shows.models import Show
from matches.stories.models.pieces import Piece


class Channel(models.IntegerChoices):
    SHOWS = 1, "Cards and results"
    PROMOS = 2, "Promos and news"
    STAFF = 3, "Messages for staff"


class Webhook(models.Model):
    """Where a `Channel`, which is its id, is posted. The two public ones may have one address."""

    number = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    """Secret: whoever has it can post."""
    thread = models.CharField(max_length=20, blank=True)
    connected_at = models.DateTimeField(default=timezone.now)
    """Nothing that happened before this is posted."""
    quiet_until = models.DateTimeField(null=True)
    stopped_because = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(id__in=Channel.values), name="webhook_to_a_channel")
        ]

    def __str__(self) -> str:
        return f"webhook {self.number}" + (f", thread {self.thread}" if self.thread else "")


class Post(models.Model):
    """One thing for Discord, which may take several messages. It waits again when it changes."""

    class Kind(models.TextChoices):
        CARD = "card"
        OLD_CARD = "old-card"
        REMINDER = "reminder"
        RESULTS = "results"
        SHOW = "show"
        PIECE = "piece"
        STAFF = "staff"
        TEST = "test"

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"
        DROPPED = "dropped", "Left out"

    WRITING = (Kind.SHOW, Kind.PIECE)
    """What may have to be removed, however long afterwards."""

    kind = models.CharField(max_length=8, choices=Kind)
    channel = models.PositiveSmallIntegerField(choices=Channel, default=Channel.SHOWS)
    show = models.ForeignKey(Show, models.CASCADE, null=True, related_name="discord_posts")
    piece = models.ForeignKey(Piece, models.CASCADE, null=True, related_name="+")
    key = models.CharField(max_length=100, blank=True)
    """Which deadline a reminder is for, or which matter a message for staff."""
    pinged = models.JSONField(default=list)
    """The ids of the handlers that a reminder is for."""
    created_at = models.DateTimeField(default=timezone.now)
    stale_at = models.DateTimeField()

    state = models.CharField(max_length=7, choices=State, default=State.WAITING, db_index=True)
    claimed_until = models.DateTimeField(null=True)
    tries = models.PositiveSmallIntegerField(default=0)
    """At the next request."""
    waits = models.PositiveSmallIntegerField(default=0)
    """How often Discord has said to wait with the next request."""
    trouble = models.CharField(max_length=200, blank=True)
    parts = models.JSONField(default=list)
    """What Discord should show. Written as the first one goes, and again after any change."""
    changes = models.PositiveIntegerField(default=0)
    """Counted so that parts which were being written during a change are thrown away."""
    messages = models.JSONField(default=list)
    """What Discord has been given, in order: see `discord.steps.Sent`."""
    is_cut_short = models.BooleanField(default=False)
    """It was left out part-way, so its messages are kept right but get no more."""

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["show", "kind"],
                condition=Q(kind__in=["card", "results", "show"]),
                name="one_post_of_a_kind_to_a_show",
            )
        ]

    def __str__(self) -> str:
        if self.piece:
            return f"{self.piece.get_kind_display()} number {self.piece_id}"
        return {
            "test": "A test",
            "staff": "A message for staff",
            "reminder": f"A reminder for {self.show}",
            "old-card": "A card that no longer stands",
            "show": f"The whole of {self.show}",
        }.get(self.kind, f"The {self.kind} of {self.show}")
