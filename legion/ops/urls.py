from django.urls import path

from legion.ops.health import healthz_all
from legion.ops.pages.health import health

urlpatterns = [
    path("office/health/", health, name="health"),
    path("healthz/all", healthz_all, name="healthz-all"),
]
