"""A stable's picture on disk."""

import secrets
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from legion.core.pictures import SUFFIX, UPLOADS, Picture, checked_picture
from matches.stables.models import Stable
from roster.accounts.models import Handler

LONGEST_SIDE = 800


def picture_path(key: str) -> str:
    return f"stables/{key}{SUFFIX}"


def uploaded_picture(upload: IO[bytes], *, by: Handler) -> Picture:
    """Slow, so it is called before an action and not inside one."""
    UPLOADS.spend(str(by.pk))
    return checked_picture(upload, longest_side=LONGEST_SIDE, field="picture")


def change_picture(stable: Stable, picture: Picture | None, by: Handler) -> None:
    """The last step of an action, so that no refusal leaves a file behind. None removes it."""
    release_picture(stable)
    stable.picture, stable.picture_by = "", None
    if picture:
        path = picture_path(secrets.token_hex(16))
        stable.picture = default_storage.save(path, ContentFile(picture.content))
        stable.picture_by = by
    stable.save(update_fields=["picture", "picture_by"])


def release_picture(stable: Stable) -> None:
    if path := stable.picture.name:
        transaction.on_commit(lambda: default_storage.delete(path), robust=True)
