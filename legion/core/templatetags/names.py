"""The league's own names, in every template with no `load`."""

from django import template

from legion.core.names import NAMES, award_name

register = template.Library()
register.filter(award_name)


@register.simple_tag
def called(name: str) -> str:
    """`{% called "cup" %}`, or any of a `Name`'s forms: `{% called "cup.short.the" %}`."""
    key, *forms = name.split(".")
    found = NAMES[key]
    for form in forms:
        found = getattr(found, form)
    return str(found)
