"""Pieces for tests, written through the real actions."""

from matches.stories import writing
from matches.stories.models import Piece
from matches.stories.promos.actions import start_promo
from matches.stories.writers import assign_writers
from roster.accounts.actions import trust
from roster.accounts.models import Handler


def write(
    author, text="The bell rang.", *, title=None, match=None, hand_in=True, new=False, **details
):
    """A story, given `match`; otherwise a promo, or whatever `start_piece` makes of `details`.

    The author is trusted first, unless they are `new`.
    """
    if not new:
        trust(author)
    show = details.get("show")
    if match and not match.writers.filter(pk=author.pk).exists():
        writers = [*match.writers.all(), author]
        assign_writers(actor=Handler.objects.staff().first(), match=match, writers=writers)
    if is_late := show and not match and type(show).objects.get(pk=show.pk).is_published:
        del details["show"]
    piece = writing.start_piece(actor=author, match=match, **{"kind": "promo", **details})
    if is_late:
        Piece.objects.filter(pk=piece.pk).update(show=show)
    title = ("" if match else "A word") if title is None else title
    writing.save_draft(actor=author, piece=piece, version=piece.version, title=title, text=text)
    if hand_in:
        writing.hand_in(actor=author, piece=piece)
    return piece


def cut_promo(speaker, match, text="You're mine.", *, hand_in=True, new=False):
    author = speaker.handler
    if not new:
        trust(author)
    piece = start_promo(actor=author, match=match, speaker=speaker)
    writing.save_draft(actor=author, piece=piece, version=piece.version, title="A word", text=text)
    if hand_in:
        writing.hand_in(actor=author, piece=piece)
    return piece
