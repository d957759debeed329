"""What the end of a season keeps. Who holds an award is not here: that is read from the ledger."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from matches.models import Match, Show
from roster.models import Handler, Season, Wrestler
from roster.models.handlers import Viewer


class WrittenEntryQuerySet(models.QuerySet["WrittenEntry"]):
    def visible_to(self, viewer: Viewer) -> Self:
        """Its writer's alone until entries close, then staff's too, and public with the show."""
        readable = Q(show__state=Show.State.PUBLISHED)
        if isinstance(viewer, Handler):
            readable |= Q(author=viewer)
            if viewer.is_staff:
                readable |= Q(show__writing_deadline__lte=timezone.now())
                readable |= Q(show__entry_closing__isnull=False)
        return self.filter(readable)


class WrittenEntry(models.Model):
    """It belongs to the show too, so as to outlive a change of card."""

    show = models.ForeignKey(Show, models.CASCADE, related_name="written_entries")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="written_entries")
    author = models.ForeignKey(Handler, models.SET_NULL, null=True, related_name="+")
    """Who last saved it. Handing the wrestler over doesn't unseal it."""
    revision = models.PositiveIntegerField(default=0)
    saved_at = models.DateTimeField(auto_now=True)
    text = models.TextField()

    objects = WrittenEntryQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "wrestler"], name="one_entry_to_a_wrestler")
        ]

    def __str__(self) -> str:
        return f"The entry of {self.wrestler}"


class AwardDecision(models.Model):
    """What was known when an award was decided, so that a later correction can be noticed."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="award_decisions")
    source = models.CharField(max_length=80, unique=True)
    """As in the ledger."""
    leaders = models.JSONField(default=list)
    """The ids of the wrestlers, or for the Cup the teams, that the results favoured then."""
    is_withheld = models.BooleanField(default=False)
    """Given to nobody on purpose, so it isn't waiting to be given."""
    own_interest = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.source


class EarlyEnd(models.Model):
    season = models.OneToOneField(Season, models.CASCADE, related_name="early_end")
    reason = models.TextField()

    def __str__(self) -> str:
        return f"The early end of {self.season}"


class ReturnAnswer(models.Model):
    """Whether a wrestler will be back after this season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="return_answers")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="return_answers")
    is_returning = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "wrestler"], name="one_answer_to_a_season")
        ]

    def __str__(self) -> str:
        return f"The answer of {self.wrestler}"


class ClosingSheet(models.Model):
    """A wrestler as the season left them, for undoing its rollover."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="closing_sheets")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")
    attributes = models.JSONField()
    points_spent = models.JSONField()
    was_left_behind = models.BooleanField()
    """The rollover made them inactive."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "wrestler"], name="one_closing_sheet_each")
        ]

    def __str__(self) -> str:
        return f"{self.wrestler} at the end of {self.season}"
