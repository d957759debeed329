"""When things went out, and lists of pieces in that order."""

from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest, Left
from django.db.models.lookups import IsNull

from matches.shows.models import Show, with_line_ups
from matches.stories.models import Piece, SearchCopy
from matches.stories.search import PIECES
from roster.wrestlers.models import Wrestler

_OPENING_LENGTH = 400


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


def headlines(*, news: int, others: int) -> list[Piece]:
    """All that is pinned, and then the latest: so much news, and so many others from no show."""
    out = between_shows()
    all_news = out.filter(kind=Piece.Kind.NEWS)
    pinned = Piece.objects.filter(is_pinned=True).values("pk")
    chosen = Q(pk__in=all_news.filter(pk__in=pinned).values("pk"))
    chosen |= Q(pk__in=all_news.exclude(pk__in=pinned).values("pk")[:news])
    chosen |= Q(pk__in=out.exclude(kind__in=Piece.BY_STAFF).values("pk")[:others])
    pieces = _in_order(Piece.objects.filter(chosen)).order_by("-is_pinned", "-out_at", "-pk")
    return list(with_openings(pieces))


def billed(pieces: QuerySet[Any]) -> QuerySet[Any]:
    """With all that a list says of each piece, and without its text."""
    return (
        pieces.select_related("show", "match", "promo")
        .defer("body", "draft", "match__bout")
        .prefetch_related(
            "authors",
            Prefetch("characters", Wrestler.objects.only("name", "portrait")),
            with_line_ups("match__entrants"),
        )
    )


def with_openings(pieces: QuerySet[Any]) -> QuerySet[Any]:
    """As `billed`, and `opening` has each one's first words, with none hidden or struck.

    They are from its copy for search, so no text is rendered. There are none until that is made,
    nor for a piece on the latest show, which may give a result away.
    """
    later_shows = Show.objects.filter(published_at__gt=OuterRef(OuterRef("show__published_at")))
    copy = SearchCopy.objects.filter(
        Exists(later_shows) | Q(IsNull(OuterRef("show"), True)),
        source=PIECES.source,
        source_id=OuterRef("pk"),
        stamp=Coalesce(OuterRef("updated_at"), OuterRef("handed_in_at")),
    )
    opening = Subquery(copy.values(words=Left("plain", _OPENING_LENGTH)))
    return billed(pieces.annotate(opening=opening))
