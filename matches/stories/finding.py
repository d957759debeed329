"""Looking up a piece, and what its writers are shown beside it."""

from collections.abc import Sequence

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count
from django.shortcuts import get_object_or_404

from matches.results.models import Score
from matches.shows.billing import Card, cards_for
from matches.shows.models import Entrant, Match
from matches.stories.models import Piece
from matches.stories.models.pieces import PieceQuerySet
from roster.accounts.models import Viewer

LAST_MEETINGS = 5


def _one(pieces: PieceQuerySet, pk: int) -> Piece:
    pieces = pieces.with_cautions().select_related("show", "match").defer("match__bout")
    return get_object_or_404(pieces, pk=pk)


def readable(viewer: Viewer, pk: int) -> Piece:
    return _one(Piece.objects.visible_to(viewer), pk)


def editable(viewer: Viewer, pk: int) -> Piece:
    return _one(Piece.objects.editable_by(viewer), pk)


def card_of(piece: Piece, viewer: Viewer) -> Card | None:
    return cards_for([piece.match], viewer)[0] if piece.match else None


def name_of(piece: Piece) -> str:
    """For its writers, who know it by its draft."""
    return piece.draft_title or str(piece.match or f"Untitled {piece.get_kind_display().lower()}")


def last_meetings(match: Match, cast: Sequence[Entrant]) -> list[Card]:
    scores = Score.objects.published().filter(
        entrant__wrestler__in=[place.wrestler_id for place in cast]
    )
    shared = scores.order_by().values("outcome__match").annotate(present=Count("pk"))
    met = Match.objects.filter(pk__in=shared.filter(present__gt=1).values("outcome__match"))
    latest = met.exclude(pk=match.pk).defer("bout").order_by("-show__published_at", "-position")
    return cards_for(latest.select_related("show__season")[:LAST_MEETINGS], AnonymousUser())
