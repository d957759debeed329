"""What `stories/writing/box.html` needs, so that no view has to supply it."""

from django import template
from django.forms import BoundField

from legion.core.colours import COLOURS
from legion.core.pictures import ACCEPTED
from legion.core.refusals import TooOften
from matches.stories.models.pieces import MAX_PIECE_LENGTH
from matches.stories.previewing import LONG, spend_preview
from matches.stories.prose import count_words
from roster.accounts.models import Handler

register = template.Library()


@register.simple_tag
def limit_of(field: BoundField, limit: int | str) -> int:
    return int(limit or getattr(field.field, "max_length", None) or MAX_PIECE_LENGTH)


@register.simple_tag
def words_of(field: BoundField, writer: Handler) -> int | None:
    """Counting long writing is rationed, as previewing it is."""
    text = field.value() or ""
    try:
        if len(text) > LONG:
            spend_preview(writer, text)
    except TooOften:
        return None
    return count_words(text) if len(text) <= MAX_PIECE_LENGTH else None


@register.simple_tag
def picture_types() -> str:
    return ACCEPTED


@register.simple_tag
def text_colours() -> tuple[str, ...]:
    return COLOURS
