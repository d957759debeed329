from django import template

from roster.seasons.models import Season

register = template.Library()


@register.simple_tag
def lab_is_open() -> bool:
    return Season.objects.values_list("lab", flat=True).last() != Season.Lab.OFF
