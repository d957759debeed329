"""When things went out, and lists of pieces in that order."""

from typing import Any

from django.db.models import Prefetch, Q, QuerySet
from django.db.models.functions import Coalesce, Greatest

from matches.shows.models import with_line_ups
from matches.stories.models import Piece
from roster.wrestlers.models import Wrestler


def _in_order(pieces: QuerySet[Piece]) -> QuerySet[Any]:
    out_at = Greatest("handed_in_at", Coalesce("show__published_at", "handed_in_at"))
    return pieces.annotate(out_at=out_at).order_by("-out_at", "-pk")


def pieces_out() -> QuerySet[Any]:
    """Published pieces, latest first. `out_at` is when readers could first see each."""
    return _in_order(Piece.objects.published())


def between_shows() -> QuerySet[Any]:
    """These are out once they are handed in, so an index has their order. All news is here."""
    return Piece.objects.ready().filter(show=None).order_by("-handed_in_at", "-pk")


def picked(pieces: QuerySet[Any]) -> QuerySet[Any]:
    """A slice of either, chosen from the index alone, so that no other piece's row is read."""
    return _in_order(Piece.objects.filter(pk__in=pieces.values("pk")))


def top_news(latest: int) -> QuerySet[Any]:
    """All that is pinned, and then so many of the latest that aren't."""
    news = between_shows().filter(kind=Piece.Kind.NEWS)
    pinned = Piece.objects.filter(is_pinned=True).values("pk")
    chosen = Q(pk__in=news.filter(pk__in=pinned).values("pk"))
    chosen |= Q(pk__in=news.exclude(pk__in=pinned).values("pk")[:latest])
    return _in_order(Piece.objects.filter(chosen)).order_by("-is_pinned", "-out_at", "-pk")


def billed(pieces: QuerySet[Any]) -> QuerySet[Any]:
    """With all that a list says of each piece, and without its text."""
    return (
        pieces.select_related("show", "match")
        .defer("body", "draft", "match__bout")
        .prefetch_related(
            "authors",
            Prefetch("characters", Wrestler.objects.only("name")),
            with_line_ups("match__entrants"),
        )
    )
