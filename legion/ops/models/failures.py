from django.db import models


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

    def __str__(self) -> str:
        return f"{self.job}: {self.cause}"
