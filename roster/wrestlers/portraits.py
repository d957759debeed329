"""Portraits on disk. An application and the wrestler that it became share one file."""

import secrets
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from legion.core.pictures import SUFFIX, UPLOADS, Picture, checked_picture
from roster.accounts.models import Handler
from roster.applications.models import Application
from roster.wrestlers.crops import Crop
from roster.wrestlers.models import Character, Wrestler

LONGEST_SIDE = 640


def uploaded_portrait(upload: IO[bytes], *, by: Handler) -> Picture:
    UPLOADS.spend(str(by.pk))
    return checked_portrait(upload)


def checked_portrait(upload: IO[bytes]) -> Picture:
    """Slow, so it is called before an action and not inside one."""
    return checked_picture(upload, longest_side=LONGEST_SIDE, field="portrait")


def portrait_path(key: str) -> str:
    return f"portraits/{key}{SUFFIX}"


def change_portrait(
    character: Character, picture: Picture | None, crop: Crop | None = None
) -> None:
    """The last step of an action, so that no refusal leaves a file behind. None removes it."""
    release_portrait(character)
    character.portrait = ""
    if picture:
        path = portrait_path(secrets.token_hex(16) + (crop.ending if crop else ""))
        character.portrait = default_storage.save(path, ContentFile(picture.content))
    character.save(update_fields=["portrait"])


def release_portrait(character: Character) -> None:
    """Call before deleting a character: on commit the file goes, unless something still uses it."""
    path = character.portrait.name

    def delete_if_unused() -> None:
        users = (model.objects.filter(portrait=path) for model in (Wrestler, Application))
        if path and not any(found.exists() for found in users):
            default_storage.delete(path)

    transaction.on_commit(delete_if_unused, robust=True)
