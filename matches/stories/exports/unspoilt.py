"""Words for things that are on public view, which give no result away."""

import re
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Prefetch, QuerySet

from matches.shows.models import Match, with_line_ups
from matches.stories.models import Piece

_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Without the characters that XML and iCalendar forbid."""
    return _NOT_TEXT.sub(lambda found: " " if found[0].isspace() else "", text)


def announced_matches() -> QuerySet[Match]:
    return Match.objects.visible_to(AnonymousUser()).prefetch_related(with_line_ups())


def described(pieces: QuerySet[Any]) -> QuerySet[Any]:
    """With all that `title_of` and `byline_of` read."""
    pieces = pieces.defer("draft").select_related("show")
    return pieces.prefetch_related("authors", Prefetch("match", announced_matches()))


def may_spoil(piece: Piece) -> bool:
    """Whatever is written for a show may tell how a match ended, even in its title."""
    return piece.show_id is not None or piece.kind == Piece.Kind.STORY


def title_of(piece: Piece) -> str:
    kind = piece.get_kind_display()
    if piece.match:
        return f"{kind}: {piece.match}"
    if may_spoil(piece):
        return f"{kind} from {piece.show}" if piece.show else kind
    return f"{kind}: {piece.title}" if piece.title else kind


def byline_of(piece: Piece) -> str:
    names = sorted(str(author) for author in piece.authors.all())
    return f"By {', '.join(names)}" if names else ""
