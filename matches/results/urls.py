from django.urls import path

from matches.results.api import corrections as corrections_api
from matches.results.api import transcripts as transcripts_api
from matches.results.views import corrections, transcripts

api_patterns = [
    path(
        "matches/<id:pk>/transcript/",
        transcripts_api.MatchTranscript.as_view(),
        name="api-transcript",
    ),
    path("matches/<id:pk>/ruling/", corrections_api.Ruling.as_view(), name="api-match-ruling"),
    path("matches/<id:pk>/void/", corrections_api.Void.as_view(), name="api-match-void"),
]

urlpatterns = [
    path("matches/", transcripts.match_list, name="matches"),
    path("matches/<id:pk>/", transcripts.match_page, name="match"),
    path("matches/<id:pk>/as/<slug:style>/", transcripts.match_export, name="match-export"),
    path("matches/<id:pk>/rolls/<id:number>/", transcripts.match_page, name="roll"),
    path(
        "matches/<id:pk>/rolls/<id:number>/as/<slug:style>/",
        transcripts.match_export,
        name="roll-export",
    ),
    path("matches/<id:pk>/roll/", corrections.roll_afresh, name="match-roll"),
    path("matches/<id:pk>/ruling/", corrections.ruling, name="match-ruling"),
    path("matches/<id:pk>/void/", corrections.void, name="match-void"),
    path("matches/<id:pk>/winners/", corrections.winners, name="match-winners"),
]
