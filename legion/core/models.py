from django.db import models


class Attempt(models.Model):
    """One use of something that is limited in rate. Kept here so that every process sees it."""

    key = models.CharField(max_length=64)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["key", "expires_at"])]

    def __str__(self) -> str:
        return self.key
