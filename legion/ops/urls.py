from django.urls import path

from legion.ops.backups import views as backups
from legion.ops.health import healthz_all
from legion.ops.views import health

urlpatterns = [
    path("office/backups/", backups.backups, name="backups"),
    path("office/backups/download/", backups.download, name="backup-download"),
    path("office/health/", health, name="health"),
    path("healthz/all", healthz_all, name="healthz-all"),
]
