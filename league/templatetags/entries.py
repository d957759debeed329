from typing import Any

from django import template

from roster.accounts.models import Handler

register = template.Library()


@register.inclusion_tag("entries/own_entries.html")
def entries_of(author: Handler) -> dict[str, Any]:
    entries = author.written_entries.select_related("wrestler", "show__season").defer("text")
    return {"entries": entries.order_by("-saved_at")}
