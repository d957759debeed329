from django import template

from legion.core.help import topics

register = template.Library()


@register.filter
def help_topic(route: str) -> str:
    return topics().get(route, "")
