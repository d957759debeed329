from typing import Any, Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.deletion import Collector
from django.urls import reverse
from django.utils import timezone

from legion.engine.phrases import join_names
from matches.results.models import Outcome
from matches.shows.models import Match, Show
from roster.accounts.models import Handler, Viewer
from roster.wrestlers.models import Wrestler

MAX_PIECE_LENGTH = 200_000
MAX_TITLE_LENGTH = 150


def back_to_draft(collector: Collector, field: Any, pieces: Any, using: str) -> None:
    """On deleting a piece's show or match. Left handed in, it would go public by accident."""
    collector.add_field_update(field.model._meta.get_field("handed_in_at"), None, pieces)
    collector.add_field_update(field, None, pieces)


def _written_by(handler: Handler) -> Q:
    segments = Q(pk__in=handler.pieces.values("pk"), match=None)
    return segments | Q(match__in=handler.matches_to_write.values("pk"))


def _is_hidden() -> Q:
    """Somebody whose writing staff have hidden is on its byline, or gave readers these words."""
    hidden = Handler.objects.filter(writing_hidden=True)
    bylined = Piece.authors.through.objects.filter(handler__in=hidden).values("piece")
    return Q(pk__in=bylined) | Q(handed_in_by__isnull=False, handed_in_by__in=hidden)


class Caution(models.TextChoices):
    """Why readers may not get what staff expect. `with_cautions` marks a row with each by name."""

    IS_EDITED = "later-edits", "Has edits that aren't handed in"
    IS_OVERTURNED = "overturned", "Tells of a result that was overturned"
    IS_WAITING = "waiting", "Waiting for staff to approve it"
    IS_HIDDEN = "hidden", "Hidden, with all that one of its writers wrote"


class PieceQuerySet(models.QuerySet["Piece"]):
    def ready(self) -> Self:
        """What readers get, as soon as any show that it is on is out."""
        return self.filter(~_is_hidden(), handed_in_at__isnull=False)

    def published(self) -> Self:
        """Feeds and search start here."""
        return self.ready().filter(Q(show=None) | Q(show__state=Show.State.PUBLISHED))

    def pages(self) -> Self:
        """In the menu's order. None is on a show, and saying so lets the index find them."""
        return self.filter(show=None, kind=Piece.Kind.PAGE).order_by("position", "pk")

    def with_cautions(self) -> Self:
        is_handed_in = Q(handed_in_at__isnull=False)
        told = Outcome.objects.live().filter(
            match=OuterRef("match"), number=OuterRef("told_outcome")
        )
        return self.annotate(
            is_edited=is_handed_in & ~Q(draft_title=F("title"), draft=F("body")),
            is_overturned=is_handed_in & Q(~Exists(told), told_outcome__isnull=False),
            is_waiting=Q(submission__isnull=False, submission__author__writing_hidden=False),
            is_hidden=is_handed_in & _is_hidden(),
        )

    def written_by(self, handler: Handler) -> Self:
        return self.filter(_written_by(handler))

    def editable_by(self, viewer: Viewer) -> Self:
        """Its authors; for a match's story, its writers; staff, once it concerns the league."""
        if not isinstance(viewer, Handler):
            return self.none()
        theirs = _written_by(viewer)
        if viewer.is_staff:
            theirs |= Q(show__isnull=False) | Q(handed_in_at__isnull=False)
            theirs |= Q(started_by=viewer) | Q(kind__in=Piece.BY_STAFF) | ~Q(taken_down_for="")
            theirs |= Q(submission__isnull=False)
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
        PAGE = "page"

    BY_STAFF = (Kind.NEWS, Kind.PAGE)

    kind = models.CharField(max_length=5, choices=Kind)
    # Writing outlives its place on a card.
    show = models.ForeignKey(Show, back_to_draft, null=True, related_name="pieces")
    match = models.OneToOneField(Match, back_to_draft, null=True, related_name="story")
    before = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    """The match that a segment leads into. With none, it closes the show."""
    position = models.PositiveSmallIntegerField(default=0)
    """Among the segments that lead into the same match, or among the league's pages."""
    is_pinned = models.BooleanField(default=False)
    """News that stays ahead of later news."""
    is_required_reading = models.BooleanField(default=False)
    """The page that the application form asks people to read."""
    told_outcome = models.PositiveSmallIntegerField(null=True)
    """The number of the outcome that stood when a story was handed in."""
    correction_is_told = models.BooleanField(default=False)
    """Its writers have been told that that outcome was voided."""

    authors = models.ManyToManyField(Handler, related_name="pieces")
    """The byline."""
    started_by = models.ForeignKey(Handler, models.PROTECT, related_name="+")
    characters = models.ManyToManyField(Wrestler, related_name="pieces")
    posted_by_staff = models.BooleanField(default=False)
    """Staff put it up, or rewrote most of it, in its authors' name."""
    handed_in_by = models.ForeignKey(Handler, models.PROTECT, null=True, related_name="+")
    """Who last did."""
    cast_is_told = models.BooleanField(default=False)
    """The handlers of its characters have been told that it is out."""
    taken_down_for = models.TextField(blank=True)
    """Staff's reason. While there is one, it can't be handed in."""
    was_public = models.BooleanField(default=False)
    """Readers had it before it was taken back or down, so it can't be deleted."""
    form_token = models.CharField(max_length=64, blank=True)
    """Stands for one sending of one form, so that a double click makes one piece."""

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

    class Meta:
        # All that a list is chosen by. The rows themselves are long, and so slow to go through.
        indexes = [
            models.Index(fields=["show", "handed_in_at", "kind", "handed_in_by"], name="listed"),
            models.Index(fields=["is_pinned"], condition=Q(is_pinned=True), name="pinned"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["is_required_reading"],
                condition=Q(is_required_reading=True),
                name="one_page_is_required_reading",
            )
        ]

    def __str__(self) -> str:
        return self.title or self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("piece", args=[self.pk])

    @property
    def byline(self) -> str:
        """Costs no query once `authors` is prefetched."""
        names = join_names([author.username for author in self.authors.all()] or ["the office"])
        return f"{names} (posted by staff)" if self.posted_by_staff else names

    @property
    def is_page(self) -> bool:
        return self.kind == self.Kind.PAGE

    @property
    def goes_out_at_once(self) -> bool:
        return self.show is None or self.show.is_published

    @property
    def is_public(self) -> bool:
        return self.handed_in_at is not None and self.goes_out_at_once

    @property
    def has_later_edits(self) -> bool:
        return self.handed_in_at is not None and (
            (self.draft_title, self.draft) != (self.title, self.body)
        )

    @property
    def cautions(self) -> list[Caution]:
        """For a row from `with_cautions`."""
        return [caution for caution in Caution if getattr(self, caution.name.lower())]

    @property
    def can_be_deleted(self) -> bool:
        is_on_record = self.was_public and not self.is_page
        return not (self.handed_in_at or is_on_record or self.taken_down_for)

    def is_overtaken_by(self, outcome: Outcome | None) -> bool:
        """Whether the result has been corrected since it was handed in. Give the live outcome."""
        return self.told_outcome not in (None, outcome.number if outcome else None)
