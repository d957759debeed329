"""Pictures that writers upload, and which of them the public and a download get."""

import re
import secrets
from collections.abc import Iterator
from hashlib import sha256
from itertools import chain
from typing import IO, Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet, Sum
from django.urls import reverse

from legion.core.actions import action
from legion.core.cache import cached
from legion.core.log import record_about
from legion.core.notices import notify
from legion.core.pictures import Picture, uploaded_picture
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_name, checked_reason
from matches.signals import in_print
from matches.stories.models import Comment, Feud, Piece
from matches.stories.models.pictures import MAX_ALT_LENGTH, Upload
from matches.stories.newcomers import join_the_queue
from roster.accounts.models import Handler, Viewer
from roster.applications.models import Application
from roster.permissions import require_staff
from roster.wrestlers.models import Wrestler

LONGEST_SIDE = 1_600
QUOTA_MEGABYTES = 100


def upload_picture(*, actor: Handler, file: IO[bytes], alt: str) -> Upload:
    """Decoding is slow, so it is rationed, and done before the action takes its turn."""
    alt = checked_name(alt, "A description", limit=MAX_ALT_LENGTH, field="alt")
    picture = uploaded_picture(file, by=actor, longest_side=LONGEST_SIDE, field="picture")
    return _keep(actor=actor, picture=picture, alt=alt)


def megabytes_used(handler: Handler) -> float:
    size: int = handler.uploads.aggregate(size=Sum("size", default=0))["size"]
    return size / 2**20


@action
def _keep(*, actor: Handler, picture: Picture, alt: str) -> Upload:
    if not actor.is_active:
        raise NotAllowed("That account is closed.")
    digest, size = sha256(picture.content).hexdigest(), len(picture.content)
    if upload := actor.uploads.filter(digest=digest).first():
        upload.alt = alt
        upload.save(update_fields=["alt"])
    elif megabytes_used(actor) + size / 2**20 > QUOTA_MEGABYTES:
        message = f"That would take your pictures over {QUOTA_MEGABYTES} MB. Remove some first."
        raise Refusal(message, field="picture")
    else:
        if is_waiting := not actor.is_trusted:
            join_the_queue("pictures", waiting=actor.uploads.filter(is_waiting=True).count())
        upload = actor.uploads.create(
            key=secrets.token_hex(16), digest=digest, size=size, alt=alt, is_waiting=is_waiting
        )
    if not default_storage.exists(upload.path):
        default_storage.save(upload.path, ContentFile(picture.content))
    return upload


@action
def remove_picture(*, actor: Handler, upload: Upload, reason: str = "") -> None:
    """Your own needs no reason. Staff may remove anyone's, which is logged."""
    if upload.handler != actor:
        require_staff(actor)
        reason = checked_reason(reason)
        record_about(actor, "removed a picture uploaded by", upload.handler, reason=reason)
        notify(
            [upload.handler],
            "Staff removed one of your pictures",
            body=f"{upload.alt}\n\n{reason}",
            link=reverse("picture-upload"),
        )
    upload.delete_with_file()


def is_held_back(upload: Upload, viewer: Viewer) -> bool:
    """One that is in its uploader's application isn't public until some writing with it is."""
    if viewer.is_staff or viewer.pk == upload.handler_id:
        return False
    names_it = Q(as_sent__icontains=upload.key)
    for name in Application.PROSE_FIELDS:
        names_it |= Q((f"{name}__contains", upload.key))
    applications = Application.objects.filter(names_it, handler=upload.handler_id)
    return applications.exists() and not _is_in_print(upload.key)


@cached
def _is_in_print(key: str) -> bool:
    return not _not_named({key}, _public_writing())


def visible_or_in_print(uploads: Any, viewer: Handler) -> QuerySet[Any]:
    """While an entry is sealed its writer's pictures aren't listed, but old stories need theirs."""
    hidden = uploads.exclude(pk__in=uploads.visible_to(viewer))
    applications = Application.objects.visible_to(viewer).values_list(*Application.PROSE_FIELDS)
    writing = chain(_public_writing(), applications.iterator(25))
    kept: QuerySet[Any] = uploads.exclude(
        key__in=_not_named(set(hidden.values_list("key", flat=True)), writing)
    )
    return kept


def _public_writing() -> Iterator[tuple[str, ...]]:
    yield from Wrestler.objects.values_list(*Wrestler.BIO_FIELDS).iterator(25)
    yield from Piece.objects.published().values_list("body").iterator(25)
    yield from Feud.objects.values_list("synopsis").iterator(25)
    yield from Comment.objects.values_list("text").iterator(25)
    yield from chain.from_iterable(in_print.ask())


def _not_named(keys: set[str], writing: Iterator[tuple[str, ...]]) -> set[str]:
    while keys and (texts := next(writing, None)):
        keys.difference_update(re.findall("[0-9a-f]{32}", " ".join(texts)))
    return keys
