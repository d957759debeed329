from django.urls import include, path, register_converter

from legion.core.converters import IdConverter
from legion.core.pages import errors
from legion.ops.health import healthz

register_converter(IdConverter, "id")

urlpatterns = [
    path("", include("league.urls")),
    path("", include("league.knockouts.urls")),
    path("", include("league.lab.urls")),
    path("", include("league.records.urls")),
    path("", include("matches.urls")),
    path("", include("matches.stories.urls")),
    path("", include("roster.urls")),
    path("", include("legion.core.urls")),
    path("", include("legion.ops.urls")),
    path("api/v1/", include("legion.core.api.urls")),
    path("healthz", healthz, name="healthz"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
