from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from matches.models import Show
from matches.stories.models.pieces import Piece
from roster.models import Handler

MAX_COMMENT_LENGTH = 5_000
COMMENTS_TO_A_PAGE = 25


class CommentQuerySet(models.QuerySet["Comment"]):
    def visible_to(self, viewer: object) -> Self:
        """The same for all. A hidden one keeps its place; its text is for staff and its author."""
        is_out = Q(show__state=Show.State.PUBLISHED) | Q(piece__in=Piece.objects.published())
        return self.filter(is_out, deleted_at=None)

    def on(self, subject: Show | Piece) -> Self:
        return (
            self.filter(show=subject) if isinstance(subject, Show) else self.filter(piece=subject)
        )


class Comment(models.Model):
    """What a handler says of a show or of a piece."""

    show = models.ForeignKey(Show, models.CASCADE, null=True, related_name="comments")
    piece = models.ForeignKey(Piece, models.CASCADE, null=True, related_name="comments")
    author = models.ForeignKey(Handler, models.PROTECT, related_name="comments")
    form_token = models.CharField(max_length=64, blank=True)
    """Stands for one sending of one form, so that a double click makes one comment."""
    created_at = models.DateTimeField(default=timezone.now)
    hidden_at = models.DateTimeField(null=True)
    deleted_at = models.DateTimeField(null=True)
    """The row stays, with no text, so that it still counts towards its author's rate."""
    text = models.TextField()

    objects = CommentQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(show=None, piece__isnull=False) | Q(show__isnull=False, piece=None),
                name="a_comment_has_one_subject",
            )
        ]

    def __str__(self) -> str:
        return f"Comment {self.pk}"

    def get_absolute_url(self) -> str:
        earlier = Comment.objects.on(self.subject).filter(deleted_at=None, pk__lt=self.pk).count()
        page = earlier // COMMENTS_TO_A_PAGE + 1
        query = f"?comments={page}" if page > 1 else ""
        return f"{self.subject.get_absolute_url()}{query}#comment-{self.pk}"

    @property
    def subject(self) -> Show | Piece:
        subject = self.show or self.piece
        assert subject is not None
        return subject
