"""Telling people when a piece comes out, and when a correction overtakes a story."""

from django.db.models import Exists, OuterRef

from legion.core.actions import action
from legion.core.notices import notify
from matches.results.models import Outcome
from matches.stories.models import Piece
from matches.stories.models.pieces import PieceQuerySet
from roster.accounts.models import Handler


def tell_cast(piece: Piece) -> None:
    """A step. Each handler hears once, and not before the piece is public."""
    if not _newly_public().contains(piece):
        return
    handlers = Handler.objects.filter(wrestlers__pieces=piece).exclude(pieces=piece)
    subject = f"A character of yours is in “{piece}”"
    notify(handlers, subject, link=piece.get_absolute_url(), key=f"cast of piece {piece.pk}")
    piece.cast_is_told = True
    piece.save(update_fields=["cast_is_told"])


def _newly_public() -> PieceQuerySet:
    return Piece.objects.published().filter(match=None, cast_is_told=False)


def _newly_overtaken() -> PieceQuerySet:
    told = Outcome.objects.filter(match=OuterRef("match"), number=OuterRef("told_outcome"))
    stories = Piece.objects.filter(handed_in_at__isnull=False, correction_is_told=False)
    return stories.filter(Exists(told.filter(voided_at__isnull=False)))


def tell_of_pieces() -> None:
    """A sweeper."""
    if _newly_public().exists() or _newly_overtaken().exists():
        _tell()


@action
def _tell() -> None:
    for piece in _newly_public().defer("body", "draft"):
        tell_cast(piece)
    for story in _newly_overtaken().defer("body", "draft"):
        notify(
            Handler.objects.filter(matches_to_write__story=story),
            f"The result of {story.match} has been corrected",
            body="Your story was handed in before that. Look it over, and hand it in again.",
            link=story.get_absolute_url(),
        )
        story.correction_is_told = True
        story.save(update_fields=["correction_is_told"])
