"""Staff's own poster, in place of the drawn one."""

from typing import IO

from legion.core.actions import action
from legion.core.emblems import replace_emblem
from legion.core.pictures import Picture, uploaded_picture
from matches.shows.log import log_show
from matches.shows.models import Show
from matches.signals import show_described
from roster.accounts.models import Handler
from roster.permissions import require_staff

LONGEST_SIDE = 1350


def uploaded_poster(upload: IO[bytes], *, by: Handler) -> Picture:
    """Slow, so it comes before the action."""
    return uploaded_picture(upload, by=by, longest_side=LONGEST_SIDE, field="poster")


@action
def change_poster(*, actor: Handler, show: Show, picture: Picture | None) -> None:
    """None goes back to the drawn one."""
    require_staff(actor)
    if replace_emblem(show.poster, picture):
        log_show(actor, show, f"{'uploaded a' if picture else 'removed the'} poster for {show}")
        show_described.send(show)
