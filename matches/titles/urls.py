from django.urls import path

from matches.titles import api, views

api_patterns = [
    path("matches/<id:pk>/titles/", api.Stakes.as_view(), name="api-match-titles"),
    path("titles/", api.TitleList.as_view(), name="api-titles"),
    path("titles/<id:pk>/", api.TitleDetail.as_view(), name="api-title"),
]

urlpatterns = [
    path("stories/titles/", views.titles, name="titles"),
    path("stories/titles/new/", views.new, name="title-new"),
    path("stories/titles/<id:pk>/", views.title, name="title"),
    path("stories/titles/<id:pk>/rename/", views.rename, name="title-rename"),
    path("stories/titles/<id:pk>/crown/", views.crown, name="title-crown"),
    path("stories/titles/<id:pk>/vacate/", views.vacate, name="title-vacate"),
    path("stories/titles/<id:pk>/retire/", views.retire, name="title-retire"),
    path("matches/<id:pk>/titles/", views.stakes, name="match-titles"),
]
