from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, route: str, label: str) -> str:
    """A link that is marked while the reader is on its page, or on one below it."""
    url = reverse(route)
    request = context.get("request")
    is_current = request is not None and request.path.startswith(url)
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, str(is_current).lower(), label)
