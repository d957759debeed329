from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def page_of(request: HttpRequest, items: Any, size: int = 25) -> "Page[Any]":
    """The page that `?page=` names, or the nearest one. partials/pager.html links the others."""
    return Paginator(items, size).get_page(request.GET.get("page", "")[:9])
