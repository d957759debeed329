"""Filtering and paging a list. A bad value, or a parameter that the list lacks, is a 400."""

from collections.abc import Iterable
from typing import Any

import django_filters
from django import forms
from django.core.paginator import InvalidPage
from django.db.models import QuerySet
from django_filters.rest_framework import DjangoFilterBackend, FilterSet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

from legion.core.api.errors import ApiError
from legion.core.numbers import MAX_ID

PAGE_SIZE = 50
LARGEST_PAGE = 200
LONGEST_SEARCH = 200

__all__ = ["ChoiceFilter", "FilterSet", "FlagFilter", "IdFilter", "TextFilter", "WholeFilter"]

ChoiceFilter = django_filters.ChoiceFilter


class WholeFilter(django_filters.Filter):
    field_class = forms.IntegerField

    def __init__(self, field_name: str | None = None, *, least: int, most: int, **options: Any):
        super().__init__(field_name, min_value=least, max_value=most, **options)
        bounds = {"type": "integer", "minimum": least, "maximum": most}
        extend_schema_field(bounds)(self)  # type: ignore[type-var]


class IdFilter(WholeFilter):
    def __init__(self, field_name: str | None = None, **options: Any) -> None:
        super().__init__(field_name, least=1, most=MAX_ID, **options)


@extend_schema_field({"type": "string", "maxLength": LONGEST_SEARCH})
class TextFilter(django_filters.CharFilter):
    def __init__(self, field_name: str | None = None, **options: Any) -> None:
        super().__init__(field_name, max_length=LONGEST_SEARCH, **options)


@extend_schema_field({"type": "boolean"})
class FlagFilter(django_filters.TypedChoiceFilter):
    """`true` or `false`. The library's own filter takes any other word as no filter at all."""

    def __init__(self, field_name: str | None = None, **options: Any) -> None:
        words = [(word, word) for word in ("true", "false", "True", "False")]
        super().__init__(field_name, choices=words, coerce=lambda w: w[0] in "tT", **options)


class PageSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(default=1, min_value=1, max_value=MAX_ID)
    page_size = serializers.IntegerField(default=PAGE_SIZE, min_value=1, max_value=LARGEST_PAGE)


def check_parameters(request: Request, filters: Iterable[str]) -> None:
    known = [*filters, *PageSerializer().fields]
    for name, values in request.query_params.lists():
        if name not in known and name != "format":
            words = f"No such parameter. They are {', '.join(known)}."
            raise serializers.ValidationError({name: [words]})
        if len(values) > 1:
            raise serializers.ValidationError({name: ["Give this once."]})


class Filtering(DjangoFilterBackend):
    def filter_queryset(self, request: Any, queryset: QuerySet[Any], view: Any) -> Any:
        filters = self.get_filterset_class(view, queryset)
        check_parameters(request, filters.base_filters if filters else ())
        return super().filter_queryset(request, queryset, view)


class Paging(PageNumberPagination):
    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        asked = PageSerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        pages = self.django_paginator_class(queryset, asked.validated_data["page_size"])
        try:
            self.request, self.page = request, pages.page(asked.validated_data["page"])
        except InvalidPage:
            raise ApiError("not_found", f"The last page is {pages.num_pages}.") from None
        return list(self.page)

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        return [
            {
                "name": name,
                "in": "query",
                "required": False,
                "schema": {"type": "integer", "minimum": 1, "maximum": most, "default": default},
            }
            for name, most, default in (("page", MAX_ID, 1), ("page_size", LARGEST_PAGE, PAGE_SIZE))
        ]

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True, "example": None}
        count = {"type": "integer", "example": 1}
        fields = {"count": count, "next": link, "previous": {**link}, "results": schema}
        return {"type": "object", "required": list(fields), "properties": fields}
