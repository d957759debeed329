from django.urls import path

from matches import api
from matches.pages import exhibition, transcripts

urlpatterns = [
    path("exhibition/", exhibition.exhibition, name="exhibition"),
    path("matches/", transcripts.match_list, name="matches"),
    path("matches/<id:pk>/", transcripts.match_page, name="match"),
    path("matches/<id:pk>/as/<slug:style>/", transcripts.match_export, name="match-export"),
    path("api/v1/matches/", api.MatchList.as_view(), name="api-matches"),
    path("api/v1/matches/<id:pk>/", api.MatchDetail.as_view(), name="api-match"),
    path(
        "api/v1/matches/<id:pk>/transcript/", api.MatchTranscript.as_view(), name="api-transcript"
    ),
]
