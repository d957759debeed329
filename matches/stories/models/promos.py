from typing import Self

from django.db import models

from matches.shows.models import Match
from matches.stories.models.pieces import Piece
from roster.wrestlers.models import Wrestler


class MatchPromoQuerySet(models.QuerySet["MatchPromo"]):
    def published(self) -> Self:
        """In the order that they were posted."""
        out = Piece.objects.published().filter(pk=models.OuterRef("piece"))
        return self.filter(models.Exists(out)).order_by("posted_at", "pk")


class MatchPromo(models.Model):
    """Ties a promo to the match that it builds up. Without this, it is one between shows."""

    piece = models.OneToOneField(Piece, models.CASCADE, related_name="promo")
    match = models.ForeignKey(Match, models.CASCADE, related_name="promos")
    speaker = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")
    speaks_for = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")
    """The speaker or, for a manager or a stablemate, their wrestler in the match."""
    posted_at = models.DateTimeField(null=True)
    """When it was first sent, so that neither an edit nor a wait for staff costs it its place."""

    objects = MatchPromoQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return f"{self.match.get_absolute_url()}#build-up"
