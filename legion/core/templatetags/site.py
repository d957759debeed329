import re
from datetime import UTC, datetime, timedelta

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from legion.core.clock import in_words
from legion.core.features import features
from legion.core.help import topics

register = template.Library()

_WORD_LENGTHS = (9, 11, 13, 15, 18, 22, 28)
"""Each has a class in faces.css."""


@register.simple_tag
def when(instant: datetime | None) -> str:
    """An instant in the reader's time zone, which it names."""
    if not instant:
        return ""
    exact = instant.astimezone(UTC).isoformat(timespec="seconds")
    words = in_words(instant, timezone.get_current_timezone())
    return format_html('<time datetime="{}">{}</time>', exact, words)


@register.filter
def fitted(name: object) -> str:
    """A class that shrinks a name until its longest word fits on one line."""
    longest = max(map(len, re.split(r"[\s-]", str(name))))
    return f"fitted letters-{next((n for n in _WORD_LENGTHS if longest <= n), _WORD_LENGTHS[-1])}"


@register.filter
def how_long(since: datetime) -> str:
    is_recent = timezone.now() - since < timedelta(minutes=1)
    return "under a minute" if is_recent else timesince(since, depth=1)


@register.simple_tag(takes_context=True)
def nav_link(
    context: template.Context, route: str, label: str, *args: object, but_not: str = ""
) -> str:
    """A link that is marked while the reader is on its page, or on one below it.

    `but_not` is a route below it that has a link of its own.
    """
    url = reverse(route, args=args)
    request = context.get("request")
    path = request.path if request is not None else ""
    is_current = path.startswith(url) and not (but_not and path.startswith(reverse(but_not)))
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, str(is_current).lower(), label)


@register.filter
def help_topic(route: str) -> str:
    return topics().get(route, "")


@register.simple_tag(takes_context=True)
def fragments(context: template.Context, place: str) -> SafeString:
    """What other features put here. Each is rendered as if it were included, on or off."""
    assert context.template
    load = context.template.engine.get_template
    found = (feature.fragments[place] for feature in features() if place in feature.fragments)
    makers = (load(one).render if isinstance(one, str) else one for one in found)
    return SafeString("".join(make(context) for make in makers))
