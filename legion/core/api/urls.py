from django.urls import path

from legion.core.api import docs, notices, reference

urlpatterns = [
    path("schema/", docs.Schema.as_view(), name="api-schema"),
    path("docs/", docs.docs, name="api-docs"),
    path("moves/", reference.MoveList.as_view(), name="api-moves"),
    path("log/", reference.Log.as_view(), name="api-log"),
    path("notices/", notices.NoticeList.as_view(), name="api-notices"),
    path("notices/read/", notices.NoticesRead.as_view(), name="api-notices-read"),
]
