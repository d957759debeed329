from django.db import models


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

    def __str__(self) -> str:
        return self.get_part_display()
