"""Taking a piece back or down, and deleting a draft."""

from legion.core.actions import action
from legion.core.log import record
from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_reason
from matches.stories.models import Piece, Submission
from matches.stories.signals import piece_changed
from matches.stories.writing import described, is_writer, log_for_authors, require_editor
from roster.accounts.models import Handler
from roster.permissions import require_staff


def _withdraw(actor: Handler, piece: Piece) -> None:
    if piece.is_page:
        record(actor, "withdrew a page")
    piece.is_pinned = piece.is_required_reading = False
    piece.was_public |= piece.is_public
    piece.handed_in_at = piece.told_outcome = None
    piece.save()
    Submission.objects.filter(piece=piece).delete()
    piece_changed.send(piece)


@action
def take_back(*, actor: Handler, piece: Piece) -> None:
    if piece.is_page:
        require_staff(actor)
    elif not (actor.is_active and is_writer(actor, piece)):
        raise NotAllowed("Only its writers can take a piece back. Staff take it down instead.")
    if piece.handed_in_at or Submission.objects.filter(piece=piece).exists():
        _withdraw(actor, piece)
        others = piece.authors.exclude(pk=actor.pk)
        notify(others, f"A co-writer took back {described(piece)}", link=piece.get_absolute_url())


@action
def take_down(*, actor: Handler, piece: Piece, reason: str) -> None:
    require_staff(actor)
    reason = checked_reason(reason)
    if piece.taken_down_for:
        return
    if not piece.handed_in_at:
        raise Refusal("It isn't handed in, so there is nothing to take down.")
    piece.taken_down_for = reason
    _withdraw(actor, piece)
    authors = list(piece.authors.all())
    log_for_authors(actor, piece, f"took down {described(piece)} by", authors, reason=reason)
    subject = f"Staff have taken down {described(piece)} that you wrote"
    notify(authors, subject, body=reason, link=piece.get_absolute_url())


@action
def allow_again(*, actor: Handler, piece: Piece) -> None:
    require_staff(actor)
    if not piece.taken_down_for:
        return
    piece.taken_down_for = ""
    piece.save()
    authors = list(piece.authors.all())
    log_for_authors(actor, piece, f"lifted the take-down of {described(piece)} by", authors)
    notify(authors, f"You may hand in {described(piece)} again", link=piece.get_absolute_url())


@action
def delete_piece(*, actor: Handler, piece: Piece) -> None:
    require_editor(actor, piece)
    if not piece.can_be_deleted:
        raise Refusal("Only a draft can be deleted: one that was never public or taken down.")
    if not actor.is_staff and piece.revisions.exclude(author=actor).exists():
        raise Refusal("Somebody else has written in this draft, so only staff can delete it.")
    others = list(piece.authors.exclude(pk=actor.pk))
    if piece.revisions.exclude(author=actor).exists():
        log_for_authors(actor, piece, f"deleted a draft of {described(piece)} by", others)
    notify(others, f"A draft of {described(piece)} that you were writing has been deleted")
    piece.delete()
