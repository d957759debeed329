from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from matches.shows.models import Show
from matches.stories.models.pieces import Piece
from roster.accounts.models import Handler

MAX_COMMENT_LENGTH = 5_000
COMMENTS_TO_A_PAGE = 25


def _is_listed_for(viewer: object) -> Q:
    listed = Q(review=Comment.Review.PASSED, author__writing_hidden=False)
    if isinstance(viewer, Handler):
        listed |= Q(author=viewer)
    return listed & Q(deleted_at=None)


class CommentQuerySet(models.QuerySet["Comment"]):
    def visible_to(self, viewer: object) -> Self:
        """One that staff hid by itself keeps its place; its text is for them and its author."""
        on_view = (Show.State.ANNOUNCED, Show.State.LOCKED, Show.State.PUBLISHED)
        is_out = Q(show__state__in=on_view) | Q(piece__in=Piece.objects.published())
        return self.filter(is_out, _is_listed_for(viewer))

    def on(self, subject: Show | Piece) -> Self:
        return (
            self.filter(show=subject) if isinstance(subject, Show) else self.filter(piece=subject)
        )


class Comment(models.Model):
    """What a handler says of a show or of a piece."""

    class Review(models.TextChoices):
        PASSED = "passed"
        WAITING = "waiting"
        DECLINED = "declined"

    show = models.ForeignKey(Show, models.CASCADE, null=True, related_name="comments")
    piece = models.ForeignKey(Piece, models.CASCADE, null=True, related_name="comments")
    author = models.ForeignKey(Handler, models.PROTECT, related_name="comments")
    form_token = models.CharField(max_length=64, blank=True)
    """Stands for one sending of one form, so that a double click makes one comment."""
    created_at = models.DateTimeField(default=timezone.now)
    review = models.CharField(max_length=8, choices=Review, default=Review.PASSED, db_index=True)
    """A newcomer's waits for staff. Until it has passed, the thread has it for its author alone."""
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

    def get_absolute_url(self) -> str:
        earlier = Comment.objects.on(self.subject).filter(
            _is_listed_for(self.author), pk__lt=self.pk
        )
        page = earlier.count() // COMMENTS_TO_A_PAGE + 1
        query = f"?comments={page}" if page > 1 else ""
        return f"{self.subject.get_absolute_url()}{query}#comment-{self.pk}"

    @property
    def subject(self) -> Show | Piece:
        subject = self.show or self.piece
        assert subject is not None
        return subject
