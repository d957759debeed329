"""The site's record of itself."""

from django.db import models


class DemoMark(models.Model):
    """Says that this database holds the demo, whose passwords may be reset at will.

    It is a row and not a file so that it is committed, backed up and restored with the league
    that it speaks of.
    """

    filled_at = models.DateTimeField(auto_now_add=True)


class Failure(models.Model):
    """One way in which one background job has failed, however often."""

    job = models.CharField(max_length=200)
    """Either `mail`, or the dotted name of a task or sweeper."""
    cause = models.CharField(max_length=300)
    """Shown to staff, so never an exception's own message: that may quote a password or a list."""
    times = models.PositiveBigIntegerField(default=1)
    first_at = models.DateTimeField()
    last_at = models.DateTimeField()
    has_recovered = models.BooleanField(default=False)

    class Meta:
        ordering = ["-last_at"]
        constraints = [models.UniqueConstraint(fields=["job", "cause"], name="one_row_to_a_cause")]


class Heartbeat(models.Model):
    """When a part that works in the background last showed that it was running."""

    class Part(models.TextChoices):
        SCHEDULER = "beat", "scheduler"
        WORKER = "worker", "worker"
        LAB = "lab", "Lab's worker"
        # Not a process. It needs the scheduler, the queue and the worker all to do their jobs.
        SWEEP = "sweep", "sweep"

    part = models.CharField(primary_key=True, max_length=10, choices=Part)
    at = models.DateTimeField()
