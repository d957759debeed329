from django.urls import path

from matches.titles import api, past_views, views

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
    path("stories/titles/<id:pk>/picture/", views.picture, name="title-picture"),
    path("stories/titles/<id:pk>/past/", past_views.past, name="title-past"),
    path("stories/titles/past/<id:pk>/", past_views.correct, name="past-reign"),
    path("stories/titles/past/<id:pk>/remove/", past_views.remove, name="past-reign-remove"),
    path("stories/titles/<id:pk>/crown/", views.crown, name="title-crown"),
    path("stories/titles/<id:pk>/vacate/", views.vacate, name="title-vacate"),
    path("stories/titles/<id:pk>/retire/", views.retire, name="title-retire"),
    path("matches/<id:pk>/titles/", views.stakes, name="match-titles"),
]
