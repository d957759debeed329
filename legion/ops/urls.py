from django.urls import path

from legion.ops import views
from legion.ops.health import healthz_all

urlpatterns = [
    path("office/backups/", views.backups, name="backups"),
    path("office/backups/download/", views.download, name="backup-download"),
    path("office/health/", views.health, name="health"),
    path("healthz/all", healthz_all, name="healthz-all"),
]
