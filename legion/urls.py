from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from legion.core.features import modules_named
from legion.core.views import errors
from legion.ops.health import healthz


class IdConverter(IntConverter):
    """`<id:pk>`: a number up to `MAX_ID`."""

    regex = "[0-9]{1,9}"


register_converter(IdConverter, "id")

_parts = modules_named("urls")

urlpatterns = [
    *(path("", include(urls)) for urls in _parts),
    *(path("api/v1/", include(getattr(urls, "api_patterns", []))) for urls in _parts),
    path("healthz", healthz, name="healthz"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
