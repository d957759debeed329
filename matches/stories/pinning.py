"""Keeping news at the top of its lists."""

from legion.core.actions import action
from legion.core.refusals import Refusal
from matches.stories.models import Piece
from roster.accounts.models import Handler
from roster.permissions import require_staff

MOST_PINNED = 3


@action
def set_pinned(*, actor: Handler, piece: Piece, is_pinned: bool) -> None:
    require_staff(actor)
    if is_pinned:
        news = Piece.objects.ready().filter(kind=Piece.Kind.NEWS)
        if not news.contains(piece):
            raise Refusal("Only news that is out can be pinned.")
        if news.filter(is_pinned=True).exclude(pk=piece.pk).count() >= MOST_PINNED:
            raise Refusal(f"{MOST_PINNED} pieces of news are pinned already. Unpin one first.")
    piece.is_pinned = is_pinned
    piece.save(update_fields=["is_pinned"])
