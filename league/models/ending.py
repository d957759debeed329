"""What the end of a season keeps. Who holds an award is not here: that is read from the ledger."""

from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from matches.models import Entrant, Match, Show
from matches.stories.models.revisions import KeptDraft
from roster.models import Handler, Season, Wrestler
from roster.models.handlers import Viewer


class WrittenEntryQuerySet(models.QuerySet["WrittenEntry"]):
    def visible_to(self, viewer: Viewer) -> Self:
        """Its author's alone until entries close, then staff's too, and public with the show.

        One whose wrestler is in no written match of the show stays its author's alone.
        """
        is_open = Q(show__state=Show.State.PUBLISHED)
        if viewer.is_staff:
            is_open |= Q(show__writing_deadline__lte=timezone.now())
            is_open |= Q(show__entry_closing__isnull=False)
        else:
            is_open &= ~Q(author__writing_hidden=True)
        places = Entrant.objects.filter(
            match__show=OuterRef("show"), match__is_written=True, wrestler=OuterRef("wrestler")
        )
        readable = is_open & Q(Exists(places))
        return self.filter(readable | Q(author=viewer) if isinstance(viewer, Handler) else readable)


class WrittenEntry(models.Model):
    """It belongs to the show too, so as to outlive a change of card, and outlives the show."""

    show = models.ForeignKey(Show, models.SET_NULL, null=True, related_name="written_entries")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    wrestler = models.ForeignKey(Wrestler, models.PROTECT, related_name="written_entries")
    author = models.ForeignKey(Handler, models.SET_NULL, null=True, related_name="written_entries")
    """Nobody else ever changes it. A wrestler's next handler writes one of their own."""
    revision = models.PositiveIntegerField(default=0)
    saved_at = models.DateTimeField(auto_now=True)
    text = models.TextField()

    objects = WrittenEntryQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["match", "wrestler", "author"], name="one_entry_to_a_wrestler_and_author"
            )
        ]

    def __str__(self) -> str:
        return f"The entry of {self.wrestler}"

    def get_absolute_url(self) -> str:
        return reverse("entry-revisions", args=[self.pk])

    @property
    def draft_title(self) -> str:
        return ""

    @property
    def draft(self) -> str:
        return self.text


class EntryRevision(KeptDraft):
    """It is for its author alone, even once the entry is public."""

    entry = models.ForeignKey(WrittenEntry, models.CASCADE, related_name="revisions")
    author = models.ForeignKey(Handler, models.PROTECT, related_name="entry_revisions")

    def __str__(self) -> str:
        return f"Revision {self.pk} of entry {self.entry_id}"

    def get_absolute_url(self) -> str:
        return reverse("entry-revision", args=[self.entry_id, self.pk])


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
