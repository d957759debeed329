import secrets
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from legion.core.models import Outgoing
from roster.models.handlers import Handler, Viewer

MAX_LABEL_LENGTH = 80


def new_token() -> str:
    return secrets.token_hex(16)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def visible_to(self, viewer: Viewer) -> Self:
        return self.all() if viewer.is_staff else self.none()

    def live(self) -> Self:
        return self.filter(revoked_at=None, expires_at__gt=timezone.now(), uses__lt=F("most_uses"))


class Invitation(models.Model):
    """A link that lets people sign up."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    label = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True)
    made_by = models.ForeignKey(Handler, models.PROTECT, related_name="invitations")
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)
    most_uses = models.PositiveSmallIntegerField(default=1)
    uses = models.PositiveSmallIntegerField(default=0)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(uses__lte=F("most_uses")), name="invitation_not_overused"
            )
        ]

    def __str__(self) -> str:
        return self.label or "Invitation"

    def get_absolute_url(self) -> str:
        return reverse("invited", args=[self.token])


class ResetMail(Outgoing):
    """A request for a password reset link. The link is made as it is sent, and never stored."""

    handler = models.OneToOneField(Handler, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Reset link for {self.handler}"


class ConfirmationMail(Outgoing):
    """A request for the link that confirms an e-mail address."""

    handler = models.OneToOneField(Handler, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Confirmation link for {self.handler}"
