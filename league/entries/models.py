from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from matches.shows.models import Entrant, Match, Show
from matches.stories.models.revisions import KeptDraft
from roster.accounts.models import Handler, Viewer
from roster.wrestlers.models import Wrestler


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

    def get_absolute_url(self) -> str:
        return reverse("entry-revision", args=[self.entry_id, self.pk])
