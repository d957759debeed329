from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from roster.models import Season


class Show(models.Model):
    """A week of the season, or an extra show. Its date is always public; its card isn't."""

    class Kind(models.TextChoices):
        CHALLENGE = "challenge"
        SYNERGY = "synergy"
        ROULETTE = "roulette"
        ZENITH = "zenith"
        SURVIVAL = "survival", "All-Star Survival"
        PLAYOFF = "playoff", "Dunn Cup playoff"
        SPECIAL = "special", "Special"

    class State(models.TextChoices):
        # There is no "rolled" here: that is a secret, and is read from the outcomes.
        DRAFT = "draft"
        ANNOUNCED = "announced"
        LOCKED = "locked"
        PUBLISHED = "published"

    season = models.ForeignKey(Season, models.PROTECT, related_name="shows")
    week = models.PositiveSmallIntegerField(null=True)
    """From 1; 0 is draft weekend, and null an extra show. Only weeks from 1 score points."""
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.CharField(max_length=100, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    booking_seed = models.CharField(max_length=64, blank=True)
    house_rules = models.JSONField(default=list, blank=True)
    """The `HouseRule` values that an extra show tries out, beyond the season's."""

    sheet_deadline = models.DateTimeField(null=True, blank=True)
    writing_deadline = models.DateTimeField(null=True, blank=True)
    publish_at = models.DateTimeField(null=True, blank=True)
    rolls_on_lock = models.BooleanField(default=True)
    timed_by_hand = models.BooleanField(default=False)
    """The season's schedule leaves these times alone."""

    announced_at = models.DateTimeField(null=True)
    locked_at = models.DateTimeField(null=True)
    published_at = models.DateTimeField(null=True)
    called_off_at = models.DateTimeField(null=True)
    """Until it is announced again."""
    calendar_changes = models.JSONField(default=dict, blank=True)
    """For each of its `moments` that has been moved or renamed: how often, and when last."""

    class Meta:
        ordering = ["season_id", F("week").asc(nulls_last=True), "pk"]
        constraints = [
            models.UniqueConstraint(fields=["season", "week"], name="one_show_to_a_week"),
            models.CheckConstraint(
                condition=Q(state="published", published_at__isnull=False)
                | (~Q(state="published") & Q(published_at=None)),
                name="published_shows_say_when",
            ),
        ]

    def __str__(self) -> str:
        name = self.title or self.get_kind_display()
        return f"Week {self.week}: {name}" if self.week else name

    def save(self, **options: Any) -> None:
        """Calendars take a changed event only if it says that it is newer, so count the changes."""
        if stored := Show.objects.filter(pk=self.pk).first():
            self.calendar_changes = self._changes_since(stored)
            if fields := options.get("update_fields"):
                options["update_fields"] = [*fields, "calendar_changes"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("show", args=[self.pk])

    @property
    def is_published(self) -> bool:
        return self.state == self.State.PUBLISHED

    @property
    def card_is_open(self) -> bool:
        return self.state in (self.State.DRAFT, self.State.ANNOUNCED)

    @property
    def moments(self) -> dict[str, datetime]:
        """Its events in the calendar. Locking or publishing early moves them to when that was."""
        moments = {}
        if due := self.sheet_deadline:
            moments["sheets"] = min(due, self.locked_at or due)
        if due := self.writing_deadline:
            moments["writing"] = min(due, self.published_at or due)
        if self.publish_at:
            moments["out"] = self.published_at or self.publish_at
        return moments

    def _changes_since(self, stored: "Show") -> dict[str, tuple[int, str]]:
        changes, before, after = dict(stored.calendar_changes), stored.moments, self.moments
        for key in before | after:
            if (before.get(key), str(stored)) != (after.get(key), str(self)):
                changes[key] = (changes.get(key, [0])[0] + 1, timezone.now().isoformat())
        return changes

    @property
    def key(self) -> str:
        """Names the show in the log, the ledger and notices."""
        return f"show {self.pk}"


class EntryClosing(models.Model):
    """Staff can read a show's written entries, so no later deadline opens them again."""

    show = models.OneToOneField(Show, models.CASCADE, related_name="entry_closing")

    def __str__(self) -> str:
        return f"The closing of entries to {self.show}"
