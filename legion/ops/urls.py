from django.urls import path

from legion.ops.health import healthz_all

urlpatterns = [
    path("healthz/all", healthz_all, name="healthz-all"),
]
