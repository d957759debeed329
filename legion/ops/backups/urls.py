from django.urls import path

from legion.ops.backups import views as pages

urlpatterns = [
    path("office/backups/", pages.backups, name="backups"),
    path("office/backups/download/", pages.download, name="backup-download"),
]
