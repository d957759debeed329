"""Tag teams and stables. The code calls both a stable, since a `Team` is the draft's."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from legion.core.text import MAX_KEY_LENGTH
from roster.accounts.models import Handler, Viewer
from roster.wrestlers.models import Wrestler

MAX_STABLE_NAME_LENGTH = 60


class StableQuerySet(models.QuerySet["Stable"]):
    def public(self) -> Self:
        return self.exclude(formed_at=None)

    def visible_to(self, viewer: Viewer) -> Self:
        """Until two have agreed, it is for staff and for those who are in it or asked."""
        if not isinstance(viewer, Handler):
            return self.public()
        theirs = Member.objects.filter(wrestler__handler=viewer, left_at=None).values("stable")
        return self if viewer.is_staff else self.filter(~Q(formed_at=None) | Q(pk__in=theirs))

    def with_authors(self) -> Self:
        return self.select_related("story_by", "picture_by")


class Stable(models.Model):
    class Kind(models.TextChoices):
        TAG_TEAM = "tag-team", "Tag team"
        STABLE = "stable"

    kind = models.CharField(max_length=8, choices=Kind)
    name = models.CharField(max_length=MAX_STABLE_NAME_LENGTH)
    name_key = models.CharField(max_length=MAX_KEY_LENGTH, unique=True)
    """Without case or accents."""
    story = models.TextField(blank=True)
    story_by = models.ForeignKey(Handler, models.PROTECT, null=True, related_name="stable_stories")
    picture = models.FileField(upload_to="stables", blank=True)
    picture_by = models.ForeignKey(
        Handler, models.PROTECT, null=True, related_name="stable_pictures"
    )
    formed_at = models.DateTimeField(null=True)
    """When its second member agreed."""
    disbanded_at = models.DateTimeField(null=True)

    objects = StableQuerySet.as_manager()

    class Meta:
        ordering = ["name_key"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("stable", args=[self.pk])

    @property
    def is_tag_team(self) -> bool:
        return self.kind == self.Kind.TAG_TEAM

    @property
    def noun(self) -> str:
        return self.get_kind_display().lower()

    @property
    def told(self) -> str:
        """Its story, unless that is hidden with all the writing of whoever last changed it."""
        return "" if self.story_by and self.story_by.writing_hidden else self.story

    @property
    def picture_url(self) -> str | None:
        """Likewise."""
        is_hidden = self.picture_by and self.picture_by.writing_hidden
        return self.picture.url if self.picture and not is_hidden else None


class FormerName(models.Model):
    stable = models.ForeignKey(Stable, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=MAX_STABLE_NAME_LENGTH)
    until = models.DateTimeField()

    class Meta:
        ordering = ["until", "pk"]


class MemberQuerySet(models.QuerySet["Member"]):
    def invited(self) -> Self:
        return self.filter(joined_at=None)

    def current(self) -> Self:
        return self.filter(joined_at__isnull=False, left_at=None)


class Member(models.Model):
    """One spell in a stable or, until it is accepted, an invitation."""

    stable = models.ForeignKey(Stable, models.CASCADE, related_name="members")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="spells")
    joined_at = models.DateTimeField(null=True)
    left_at = models.DateTimeField(null=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["joined_at", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["stable", "wrestler"], condition=Q(left_at=None), name="once_in_a_stable"
            )
        ]
