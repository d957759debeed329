from typing import Self

from django.core.files.storage import default_storage
from django.db import models, transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from legion.engine.markup import escape_markdown
from matches.shows.models import Entrant, Show
from roster.accounts.models import Handler, Viewer

MAX_ALT_LENGTH = 300


def _writing_under_seal() -> Q:
    """The pictures of anyone who has an entry to write, or has written one, that is still sealed.

    All of them: a picture is uploaded before it is used, and one that vanished would be a clue.
    """
    sealed = Show.objects.filter(
        state__in=(Show.State.ANNOUNCED, Show.State.LOCKED), entry_closing=None
    ).exclude(writing_deadline__lte=timezone.now())
    entrants = Entrant.objects.filter(match__show__in=sealed, match__is_written=True)
    writers = Handler.objects.filter(wrestlers__appearances__in=entrants)
    authors = sealed.filter(written_entries__author__isnull=False).values("written_entries__author")
    return Q(handler__in=writers) | Q(handler__in=authors)


class UploadQuerySet(models.QuerySet["Upload"]):
    def served_to(self, viewer: Viewer) -> Self:
        """Who may see a picture, given its address."""
        if viewer.is_staff:
            return self
        has_passed = Q(is_waiting=False) | Q(handler__in=Handler.objects.trusted())
        own = Q(handler=viewer) if isinstance(viewer, Handler) else Q()
        return self.filter(own | has_passed & Q(handler__writing_hidden=False))

    def visible_to(self, viewer: Viewer) -> Self:
        """Who may list them."""
        if not isinstance(viewer, Handler):
            return self.none()
        own = Q(handler=viewer)
        return self.filter(own | ~_writing_under_seal() if viewer.is_staff else own)


class Upload(models.Model):
    """A picture for use in writing."""

    handler = models.ForeignKey(Handler, models.PROTECT, related_name="uploads")
    key = models.CharField(max_length=32, unique=True)
    """Random, since a picture for a show that isn't out may give a result away."""
    digest = models.CharField(max_length=64)
    size = models.PositiveIntegerField()
    alt = models.CharField(max_length=MAX_ALT_LENGTH)
    uploaded_at = models.DateTimeField(default=timezone.now)
    is_waiting = models.BooleanField(default=False)
    """A newcomer's, which staff have yet to approve."""

    objects = UploadQuerySet.as_manager()

    class Meta:
        verbose_name = "picture"
        ordering = ("-pk",)
        constraints = (
            models.UniqueConstraint(fields=["handler", "digest"], name="one_copy_of_a_picture"),
        )

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.key])

    def delete_with_file(self) -> None:
        path = self.path
        self.delete()
        transaction.on_commit(lambda: default_storage.delete(path), robust=True)

    @property
    def path(self) -> str:
        return f"pictures/{self.key}.webp"

    @property
    def markdown(self) -> str:
        return f"![{escape_markdown(self.alt)}]({self.get_absolute_url()})"
