from typing import Self

from django.db import models
from django.db.models import Q

from matches.stories.models.feuds import Feud
from roster.accounts.models import Handler, Viewer
from roster.wrestlers.models import Wrestler


class FollowQuerySet(models.QuerySet["Follow"]):
    def in_force(self) -> Self:
        """Not those of a feud that is hidden."""
        return self.filter(Q(feud=None) | Q(feud__in=Feud.objects.public()))

    def visible_to(self, viewer: Viewer) -> Self:
        return self.in_force().filter(handler=viewer.pk) if viewer.pk else self.none()

    def of(self, subject: Wrestler | Feud) -> Self:
        is_feud = isinstance(subject, Feud)
        return self.filter(Q(feud=subject) if is_feud else Q(wrestler=subject))


class Follow(models.Model):
    """A handler wants word of a wrestler or of a feud. Nobody else may know."""

    handler = models.ForeignKey(Handler, models.CASCADE, related_name="follows")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, null=True, related_name="+")
    feud = models.ForeignKey(Feud, models.CASCADE, null=True, related_name="+")

    objects = FollowQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["handler", "wrestler"], name="follow_a_wrestler_once"),
            models.UniqueConstraint(fields=["handler", "feud"], name="follow_a_feud_once"),
            models.CheckConstraint(
                condition=Q(wrestler=None, feud__isnull=False)
                | Q(wrestler__isnull=False, feud=None),
                name="a_follow_has_one_subject",
            ),
        ]

    @property
    def subject(self) -> Wrestler | Feud:
        subject = self.wrestler or self.feud
        assert subject is not None
        return subject
