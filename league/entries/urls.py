from django.urls import path

from league.entries import api
from league.entries.views import entries, history

api_patterns = [
    path("matches/<id:pk>/entries/", api.EntryList.as_view(), name="api-entries"),
    path("matches/<id:pk>/entries/<id:wrestler_pk>/", api.EntryDetail.as_view(), name="api-entry"),
    path("matches/<id:pk>/entries/close/", api.CloseEntries.as_view(), name="api-entries-close"),
    path("matches/<id:pk>/winners/", api.Winners.as_view(), name="api-match-winners"),
]

urlpatterns = [
    path("matches/<id:pk>/entries/", entries.entries, name="entries"),
    path("matches/<id:pk>/entries/<id:wrestler_pk>/", entries.write, name="entry-write"),
    path("matches/<id:pk>/entries/close/", entries.close, name="entries-close"),
    path("matches/<id:pk>/entries/winners/", entries.name_winners, name="entries-winners"),
    path("entries/<id:pk>/revisions/", history.revisions, name="entry-revisions"),
    path("entries/<id:pk>/revisions/<id:revision_pk>/", history.revision, name="entry-revision"),
    path(
        "entries/<id:pk>/revisions/<id:revision_pk>/restore/", history.restore, name="entry-restore"
    ),
]
