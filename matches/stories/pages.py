"""The league's lasting pages: their order in the menu, and the one that applicants must read.

A page is a piece with no byline, which any of the staff may edit.
"""

from legion.core.actions import action
from legion.core.log import record
from legion.core.refusals import Refusal
from matches.stories.models import Piece
from matches.stories.models.pieces import PieceQuerySet
from roster.accounts.models import Handler
from roster.permissions import require_staff


def public_pages() -> PieceQuerySet:
    """In the menu's order. Each has its `title` and `get_absolute_url()`, and not its text."""
    return Piece.objects.ready().pages().only("title")


def required_reading() -> Piece | None:
    return public_pages().filter(is_required_reading=True).first()


@action
def move_page(*, actor: Handler, page: Piece, place: int) -> None:
    """Places count from 1, and drafts have them too."""
    require_staff(actor)
    if not page.is_page:
        raise Refusal("Only a page has a place in the menu.")
    pages = list(Piece.objects.pages().exclude(pk=page.pk).only("position"))
    pages.insert(max(place, 1) - 1, page)
    for position, one in enumerate(pages, 1):
        one.position = position
    Piece.objects.bulk_update(pages, ["position"])


@action
def set_required_reading(*, actor: Handler, page: Piece, is_required: bool) -> None:
    """It takes over from any other."""
    require_staff(actor)
    if page.is_required_reading == is_required:
        return
    if is_required and not public_pages().contains(page):
        raise Refusal("Only a page that is out can be required reading.")
    Piece.objects.filter(is_required_reading=True).update(is_required_reading=False)
    page.is_required_reading = is_required
    page.save(update_fields=["is_required_reading"])
    did = "asked applicants" if is_required else "stopped asking applicants"
    record(actor, f"{did} to read a page", link=page.get_absolute_url())
