from django.urls import path

from matches.titles import api
from matches.titles.views import belts, past

api_patterns = [
    path("matches/<id:pk>/titles/", api.Stakes.as_view(), name="api-match-titles"),
    path("titles/", api.TitleList.as_view(), name="api-titles"),
    path("titles/<id:pk>/", api.TitleDetail.as_view(), name="api-title"),
]

urlpatterns = [
    path("stories/titles/", belts.titles, name="titles"),
    path("stories/titles/new/", belts.new, name="title-new"),
    path("stories/titles/<id:pk>/", belts.title, name="title"),
    path("stories/titles/<id:pk>/rename/", belts.rename, name="title-rename"),
    path("stories/titles/<id:pk>/picture/", belts.picture, name="title-picture"),
    path("stories/titles/<id:pk>/past/", past.past, name="title-past"),
    path("stories/titles/past/<id:pk>/", past.correct, name="past-reign"),
    path("stories/titles/past/<id:pk>/remove/", past.remove, name="past-reign-remove"),
    path("stories/titles/<id:pk>/crown/", belts.crown, name="title-crown"),
    path("stories/titles/<id:pk>/vacate/", belts.vacate, name="title-vacate"),
    path("stories/titles/<id:pk>/retire/", belts.retire, name="title-retire"),
    path("matches/<id:pk>/titles/", belts.stakes, name="match-titles"),
]
