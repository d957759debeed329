from django.db import models
from django.urls import reverse
from django.utils import timezone

from matches.shows.models import Match, Show
from matches.stories.models.pieces import MAX_TITLE_LENGTH, Piece
from roster.accounts.models import Handler


class KeptDraft(models.Model):
    """Some writing as it once stood."""

    class Kind(models.TextChoices):
        AUTOSAVE = "autosave", "Saved while typing"
        SAVE = "save", "Saved"
        RESTORE = "restore", "Restored"
        HAND_IN = "hand-in", "Handed in"
        CLASH = "clash", "Set aside in a clash"

    kind = models.CharField(max_length=8, choices=Kind)
    begun_at = models.DateTimeField(default=timezone.now)
    saved_at = models.DateTimeField(default=timezone.now)
    longest = models.PositiveIntegerField(default=0)
    """Of the autosaves folded into it, so that a deletion made bit by bit is still noticed."""
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    text = models.TextField(blank=True)

    class Meta:
        abstract = True
        ordering = ["-pk"]


class Revision(KeptDraft):
    """It is for whoever may edit the piece."""

    piece = models.ForeignKey(Piece, models.CASCADE, related_name="revisions")
    author = models.ForeignKey(Handler, models.PROTECT, related_name="revisions")

    def get_absolute_url(self) -> str:
        return reverse("piece-revision", args=[self.piece_id, self.pk])


class Submission(models.Model):
    """A piece as a newcomer handed it in. The piece itself gets these words once staff approve."""

    piece = models.OneToOneField(Piece, models.CASCADE, related_name="submission")
    author = models.ForeignKey(Handler, models.PROTECT, related_name="submissions")
    # It goes with the piece's place on a card, or an approval would put it out between shows.
    show = models.ForeignKey(Show, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    told_outcome = models.PositiveSmallIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    text = models.TextField()

    class Meta:
        ordering = ["pk"]
