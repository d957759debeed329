from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from legion.core.refusals import TooOften
from matches.stories import prose as rendering
from matches.stories.previewing import spend_preview
from roster.accounts.models import Handler

register = template.Library()


@register.filter
def prose(text: str) -> SafeString:
    """Put it inside `<div class="prose-text">`."""
    return rendering.to_html(str(text))


@register.filter
def draft_prose(text: str, writer: Handler) -> SafeString:
    """As `prose`, and counted as a preview. Past the limit, it is shown as it was typed."""
    try:
        spend_preview(writer, text)
    except TooOften as limit:
        return format_html('<p><em>{}</em></p><pre class="as-typed">{}</pre>', limit, text)
    return prose(text)


@register.filter
def excerpt(text: str, length: int = 200) -> str:
    return rendering.excerpt(str(text), length)


register.filter(rendering.shortened)
