"""What `stories/writing/box.html` needs, so that no view has to supply it."""

from django import template
from django.forms import BoundField

from legion.core.colours import COLOURS
from legion.core.pictures import ACCEPTED
from matches.stories.models.pieces import MAX_PIECE_LENGTH

register = template.Library()


@register.simple_tag
def limit_of(field: BoundField, limit: int | str) -> int:
    return int(limit or getattr(field.field, "max_length", None) or MAX_PIECE_LENGTH)


@register.simple_tag
def picture_types() -> str:
    return ACCEPTED


@register.simple_tag
def text_colours() -> tuple[str, ...]:
    return COLOURS
