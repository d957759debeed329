"""Staff's own poster, in place of the drawn one."""

import secrets
from functools import partial
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from legion.core.actions import action
from legion.core.pictures import SUFFIX, UPLOADS, Picture, checked_picture
from matches.shows.log import log_show
from matches.shows.models import Show
from roster.accounts.models import Handler
from roster.permissions import require_staff

LONGEST_SIDE = 1350


def uploaded_poster(upload: IO[bytes], *, by: Handler) -> Picture:
    """Slow, so it comes before the action."""
    UPLOADS.spend(str(by.pk))
    return checked_picture(upload, longest_side=LONGEST_SIDE, field="poster")


@action
def change_poster(*, actor: Handler, show: Show, picture: Picture | None) -> None:
    """None goes back to the drawn one."""
    require_staff(actor)
    if old := show.poster.name:
        transaction.on_commit(partial(default_storage.delete, old), robust=True)
    elif picture is None:
        return
    show.poster = ""
    if picture:
        path = f"posters/{secrets.token_hex(16)}{SUFFIX}"
        show.poster = default_storage.save(path, ContentFile(picture.content))
    show.save(update_fields=["poster"])
    log_show(actor, show, f"{'uploaded a' if picture else 'removed the'} poster for {show}")
