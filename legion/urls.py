from django.urls import include, path, register_converter

from legion.core.converters import IdConverter
from legion.core.features import modules_named
from legion.core.views import errors
from legion.ops.health import healthz

register_converter(IdConverter, "id")

urlpatterns = [
    *(path("", include(urls)) for urls in modules_named("urls")),
    path("healthz", healthz, name="healthz"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
