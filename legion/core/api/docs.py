"""The OpenAPI schema, and the page that shows it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe

from legion.core.api.errors import ApiError
from legion.core.api.views import ApiView


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "core/api.html")


class Schema(ApiView):
    """YAML, unless `?format=json` or the Accept header asks for JSON."""

    schema = None

    def get(self, request: HttpRequest) -> HttpResponse:
        wanted = "json" if "json" in request.headers.get("Accept", "") else "yaml"
        style = request.GET.get("format", wanted)
        if style not in ("json", "yaml"):
            raise ApiError("invalid", "The format is json or yaml.")
        response = HttpResponse(*_written_as(style))
        patch_vary_headers(response, ["Accept"])
        return response


@cache
def _written_as(style: str) -> tuple[bytes, str]:
    # Few sites are ever asked, so the rest don't keep these in memory.
    from drf_spectacular import generators, renderers

    library: Any = renderers
    renderer = library.OpenApiJsonRenderer() if style == "json" else library.OpenApiYamlRenderer()
    schema = generators.SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return renderer.render(schema, renderer_context={}), f"{renderer.media_type}; charset=utf-8"
