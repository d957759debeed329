from django import template
from django.utils.safestring import SafeString

from legion.core.features import features

register = template.Library()


@register.simple_tag(takes_context=True)
def fragments(context: template.Context, place: str) -> SafeString:
    """What other features put here. Each is rendered as if it were included, on or off."""
    assert context.template
    names = (feature.fragments[place] for feature in features() if place in feature.fragments)
    load = context.template.engine.get_template
    return SafeString("".join(load(name).render(context) for name in names))
