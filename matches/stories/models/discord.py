from django.db import models
from django.db.models import Q
from django.utils import timezone

from matches.shows.models import Show


class Webhook(models.Model):
    """The league's Discord channel. There is one row, or none."""

    number = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    """Secret: whoever has it can post."""
    thread = models.CharField(max_length=20, blank=True)
    connected_at = models.DateTimeField(default=timezone.now)
    """Nothing that happened before this is posted."""
    quiet_until = models.DateTimeField(null=True)
    stopped_because = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_webhook")]

    def __str__(self) -> str:
        return f"webhook {self.number}" + (f", thread {self.thread}" if self.thread else "")


class Post(models.Model):
    """One thing in the outbox for Discord, which may take several messages."""

    class Kind(models.TextChoices):
        CARD = "card"
        REMINDER = "reminder"
        RESULTS = "results"
        TEST = "test"

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"
        DROPPED = "dropped", "Left out"

    kind = models.CharField(max_length=8, choices=Kind)
    show = models.ForeignKey(Show, models.CASCADE, null=True, related_name="discord_posts")
    deadline = models.CharField(max_length=100, blank=True)
    """A reminder's key."""
    pinged = models.JSONField(default=list)
    """The ids of the handlers that a reminder is for."""
    created_at = models.DateTimeField(default=timezone.now)
    stale_at = models.DateTimeField()

    state = models.CharField(max_length=7, choices=State, default=State.WAITING, db_index=True)
    claimed_until = models.DateTimeField(null=True)
    tries = models.PositiveSmallIntegerField(default=0)
    """At the next part."""
    waits = models.PositiveSmallIntegerField(default=0)
    """How often Discord has said to wait with the next part."""
    trouble = models.CharField(max_length=200, blank=True)
    parts_sent = models.PositiveSmallIntegerField(default=0)
    parts_left = models.JSONField(default=list)
    """Written as the first one goes, so that a delayed post is up to date."""

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["show", "kind"],
                condition=Q(kind__in=["card", "results"]),
                name="one_card_and_one_results_post_to_a_show",
            )
        ]

    def __str__(self) -> str:
        if self.kind == self.Kind.TEST:
            return "A test"
        what = "A reminder for" if self.kind == self.Kind.REMINDER else f"The {self.kind} of"
        return f"{what} {self.show}"
