"""Telling people when a piece comes out, and when a correction overtakes a story."""

from legion.core.notices import notify
from matches.shows.models import Match
from matches.stories.models import MatchPromo, Piece
from matches.stories.models.pieces import PieceQuerySet
from matches.stories.promos.rules import MOST_ADDRESSED, opponents_of, promo_of
from roster.accounts.models import Handler


def tell_cast(piece: Piece) -> None:
    """A step. Each handler hears once, and not before the piece is public."""
    if not _newly_public().contains(piece):
        return
    if promo := promo_of(piece):
        _tell_opponents(promo)
    handlers = Handler.objects.filter(wrestlers__pieces=piece).exclude(pieces=piece)
    subject = f"A character of yours is in “{piece}”"
    notify(handlers, subject, link=piece.get_absolute_url(), key=f"cast of piece {piece.pk}")
    piece.cast_is_told = True
    piece.save(update_fields=["cast_is_told"])


def _tell_opponents(promo: MatchPromo) -> None:
    """In place of the cast's notice. A crowd hears only of the match's first promo."""
    piece, opponents = promo.piece, opponents_of(promo)
    is_crowd = opponents.count() > MOST_ADDRESSED
    notify(
        Handler.objects.filter(wrestlers__in=opponents).exclude(pieces=piece),
        f"{promo.speaker} has cut a promo for {promo.match}: “{piece}”",
        link=piece.get_absolute_url(),
        key=f"promos for match {promo.match_id}" if is_crowd else f"cast of piece {piece.pk}",
    )


def _newly_public() -> PieceQuerySet:
    return Piece.objects.published().filter(match=None, cast_is_told=False)


def tell_casts() -> None:
    """A step, for when pieces have come out with their show or their writer."""
    for piece in _newly_public().defer("body", "draft"):
        tell_cast(piece)


def tell_of_correction(match: Match) -> None:
    """A step. Only the match's writers hear, who may know its result under embargo."""
    overturned = match.outcomes.filter(voided_at__isnull=False).values("number")
    stories = Piece.objects.filter(match=match, handed_in_at__isnull=False)
    overtaken = stories.filter(told_outcome__in=overturned, correction_is_told=False)
    for story in overtaken.defer("body", "draft"):
        notify(
            match.writers.all(),
            f"The result of {match} has been corrected",
            body="Your story was handed in before that. Look it over, and hand it in again.",
            link=story.get_absolute_url(),
        )
        story.correction_is_told = True
        story.save(update_fields=["correction_is_told"])
