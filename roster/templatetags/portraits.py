import re

from django import template

register = template.Library()


@register.filter
def initials(name: str) -> str:
    """Of the first and last words, passing over a leading "The"."""
    words: list[str] = re.findall(r"[^\W_][\w'’]*", name) or ["?"]
    if len(words) > 1 and words[0].casefold() == "the":
        del words[0]
    return (words[0][0] + (words[-1][0] if len(words) > 1 else "")).upper()


@register.filter
def portrait_pixels(size: str) -> int:
    return {"small": 40, "large": 160}.get(size, 72)
