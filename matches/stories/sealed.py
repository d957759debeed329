"""Which pictures a download holds."""

import re
from typing import Any

from django.db.models import QuerySet

from matches.signals import in_print
from matches.stories.models import Comment, Feud, Piece
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler


def visible_or_in_print(uploads: Any, viewer: Handler) -> QuerySet[Any]:
    """While an entry is sealed its writer's pictures aren't listed, but old stories need theirs."""
    hidden = uploads.exclude(pk__in=uploads.visible_to(viewer))
    keys = set(hidden.values_list("key", flat=True))
    public_writing = (
        Piece.objects.published().values_list("body").iterator(25),
        Wrestler.objects.values_list(*Wrestler.BIO_FIELDS).iterator(25),
        Feud.objects.values_list("synopsis").iterator(25),
        Comment.objects.values_list("text").iterator(25),
        *in_print.ask(),
    )
    for writing in public_writing if keys else ():
        for texts in writing:
            keys.difference_update(re.findall("[0-9a-f]{32}", " ".join(texts)))
    kept: QuerySet[Any] = uploads.exclude(key__in=keys)
    return kept
