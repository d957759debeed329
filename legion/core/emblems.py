"""A picture that a row has one of, such as a logo, a poster or a belt: its field and its file."""

import secrets
from functools import partial

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models.fields.files import FieldFile

from legion.core.pictures import SUFFIX, Picture

BELT_SIDE, TEAM_SIDE = 640, 320


def emblem_path(key: str) -> str:
    return f"emblems/{key}{SUFFIX}"


def replace_emblem(field: FieldFile, picture: Picture | None) -> str:
    """A step, which saves the field's row. It gives the log's verb, or "" if nothing changed."""
    if not (field or picture):
        return ""
    if field.name:
        transaction.on_commit(partial(default_storage.delete, field.name), robust=True)
    path = field.field.generate_filename(field.instance, secrets.token_hex(16) + SUFFIX)
    stored = default_storage.save(path, ContentFile(picture.content)) if picture else ""
    setattr(field.instance, field.field.name, stored)
    field.instance.save(update_fields=[field.field.name])
    return "changed" if picture else "removed"
