from typing import Self

from django.db import models
from django.utils import timezone

from roster.models.handlers import Handler, Viewer

MAX_TOKEN_NAME_LENGTH = 60


class ApiTokenQuerySet(models.QuerySet["ApiToken"]):
    def visible_to(self, viewer: Viewer) -> Self:
        return self.filter(handler=viewer.pk) if viewer.pk else self.none()


class ApiToken(models.Model):
    """Lets a program act as a handler. Revoking it deletes it."""

    handler = models.ForeignKey(Handler, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=MAX_TOKEN_NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    """The SHA-256 of the secret, which is never stored."""
    read_only = models.BooleanField()
    made_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True)

    objects = ApiTokenQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = "token"

    def __str__(self) -> str:
        return self.name
