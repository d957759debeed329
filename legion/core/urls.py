from django.urls import path

from legion.core.api import docs, notices, reference
from legion.core.views.emblems import emblem
from legion.core.views.reading import help_page, log

api_patterns = [
    path("schema/", docs.Schema.as_view(), name="api-schema"),
    path("docs/", docs.docs, name="api-docs"),
    path("moves/", reference.MoveList.as_view(), name="api-moves"),
    path("log/", reference.Log.as_view(), name="api-log"),
    path("notices/", notices.NoticeList.as_view(), name="api-notices"),
    path("notices/read/", notices.NoticesRead.as_view(), name="api-notices-read"),
]

urlpatterns = [
    path("help/", help_page, name="help"),
    path("help/<slug:name>/", help_page, name="help-page"),
    path("log/", log, name="log"),
    path("media/emblems/<slug:key>.webp", emblem, name="emblem"),
]
