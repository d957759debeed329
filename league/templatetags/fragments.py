from django import template
from django.utils.safestring import SafeString

from legion.core.features import features

register = template.Library()


@register.simple_tag(takes_context=True)
def fragments(context: template.Context, place: str) -> SafeString:
    """What other features put here. Each is rendered as if it were included, on or off."""
    assert context.template
    load = context.template.engine.get_template
    found = (feature.fragments[place] for feature in features() if place in feature.fragments)
    makers = (load(one).render if isinstance(one, str) else one for one in found)
    return SafeString("".join(make(context) for make in makers))
