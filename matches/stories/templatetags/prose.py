from django import template
from django.utils.safestring import SafeString

from matches.stories import prose as rendering

register = template.Library()


@register.filter
def prose(text: str) -> SafeString:
    """Put it inside `<div class="prose-text">`."""
    return rendering.to_html(str(text))


@register.filter
def excerpt(text: str, length: int = 200) -> str:
    return rendering.excerpt(str(text), length)
