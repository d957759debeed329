from django.urls import include, path

from legion.ops.health import healthz_all
from legion.ops.views import health

urlpatterns = [
    path("", include("legion.ops.backups.urls")),
    path("office/health/", health, name="health"),
    path("healthz/all", healthz_all, name="healthz-all"),
]
