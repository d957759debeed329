from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from matches.models import Match, Show
from roster.models import Handler, Wrestler
from roster.models.handlers import Viewer

MAX_PIECE_LENGTH = 200_000
MAX_TITLE_LENGTH = 150


class PieceQuerySet(models.QuerySet["Piece"]):
    def published(self) -> Self:
        """Handed in, and either on no show or on one that is out. Feeds and search start here."""
        is_out = Q(show=None) | Q(show__state=Show.State.PUBLISHED)
        return self.filter(is_out, handed_in_at__isnull=False)

    def editable_by(self, viewer: Viewer) -> Self:
        """Its authors; for a match's story, its writers; staff, once it concerns the league."""
        if not isinstance(viewer, Handler):
            return self.none()
        theirs = Q(pk__in=viewer.pieces.values("pk")) & Q(match=None)
        theirs |= Q(match__in=viewer.matches_to_write.values("pk"))
        if viewer.is_staff:
            theirs |= Q(show__isnull=False) | Q(handed_in_at__isnull=False)
            theirs |= Q(started_by=viewer) | Q(kind=Piece.Kind.NEWS)
        return self.filter(theirs)

    def visible_to(self, viewer: Viewer) -> Self:
        return self.published() | self.editable_by(viewer)


class Piece(models.Model):
    """Some writing. Readers get `title` and `body`; the editor works on the draft of each."""

    class Kind(models.TextChoices):
        STORY = "story", "Match story"
        PROMO = "promo"
        SCENE = "scene", "Backstage scene"
        NEWS = "news"

    kind = models.CharField(max_length=5, choices=Kind)
    # Writing outlives its place on a card.
    show = models.ForeignKey(Show, models.SET_NULL, null=True, related_name="pieces")
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="story")
    before = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    """The match that a segment leads into. With none, it closes the show."""
    position = models.PositiveSmallIntegerField(default=0)
    """Among the segments that lead into the same match."""
    told_outcome = models.PositiveSmallIntegerField(null=True)
    """The number of the outcome that stood when a story was handed in."""

    authors = models.ManyToManyField(Handler, related_name="pieces")
    """The byline."""
    started_by = models.ForeignKey(Handler, models.PROTECT, related_name="+")
    characters = models.ManyToManyField(Wrestler, related_name="pieces")

    created_at = models.DateTimeField(default=timezone.now)
    handed_in_at = models.DateTimeField(null=True, db_index=True)
    """When it was first handed in."""
    updated_at = models.DateTimeField(null=True)
    """When `title` and `body` last changed."""
    version = models.PositiveIntegerField(default=0)
    """Counts saves of the draft, so that nobody overwrites one that they haven't seen."""

    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    draft_title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    body = models.TextField(blank=True)
    draft = models.TextField(blank=True)

    objects = PieceQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title or self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("piece", args=[self.pk])
