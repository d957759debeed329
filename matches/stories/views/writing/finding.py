"""Looking up the piece that an address names."""

from django.shortcuts import get_object_or_404

from matches.shows.billing import Card, cards_for
from matches.stories.models import Piece
from matches.stories.models.pieces import PieceQuerySet
from roster.accounts.models import Viewer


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
