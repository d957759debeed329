from django.urls import path

from league.entries import api, views

api_patterns = [
    path("matches/<id:pk>/entries/", api.EntryList.as_view(), name="api-entries"),
    path("matches/<id:pk>/entries/<id:wrestler_pk>/", api.EntryDetail.as_view(), name="api-entry"),
    path("matches/<id:pk>/entries/close/", api.CloseEntries.as_view(), name="api-entries-close"),
    path("matches/<id:pk>/winners/", api.Winners.as_view(), name="api-match-winners"),
]

urlpatterns = [
    path("matches/<id:pk>/entries/", views.entries, name="entries"),
    path("matches/<id:pk>/entries/<id:wrestler_pk>/", views.write, name="entry-write"),
    path("matches/<id:pk>/entries/close/", views.close, name="entries-close"),
    path("matches/<id:pk>/entries/winners/", views.name_winners, name="entries-winners"),
    path("entries/<id:pk>/revisions/", views.revisions, name="entry-revisions"),
    path("entries/<id:pk>/revisions/<id:revision_pk>/", views.revision, name="entry-revision"),
    path(
        "entries/<id:pk>/revisions/<id:revision_pk>/restore/", views.restore, name="entry-restore"
    ),
]
