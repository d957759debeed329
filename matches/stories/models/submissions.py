from django.db import models
from django.utils import timezone

from matches.shows.models import Match, Show
from matches.stories.models.pieces import MAX_TITLE_LENGTH, Piece
from roster.accounts.models import Handler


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

    def __str__(self) -> str:
        return f"Submission {self.pk} of piece {self.piece_id}"
