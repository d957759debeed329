from django import template

register = template.Library()


@register.filter
def portrait_pixels(size: str) -> int:
    return {"small": 40, "large": 160}.get(size, 72)
