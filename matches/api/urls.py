from django.urls import path

from matches.api import corrections, line_ups, matches, running, shows, titles, transcripts

urlpatterns = [
    path("shows/", shows.ShowList.as_view(), name="api-shows"),
    path("shows/<id:pk>/", shows.ShowDetail.as_view(), name="api-show"),
    path("shows/<id:pk>/times/", shows.ShowTimes.as_view(), name="api-show-times"),
    path("shows/<id:pk>/rules/", shows.ShowRules.as_view(), name="api-show-rules"),
    path("shows/<id:pk>/seals/", shows.ShowSeals.as_view(), name="api-show-seals"),
    path("shows/<id:pk>/announce/", running.Announce.as_view(), name="api-show-announce"),
    path("shows/<id:pk>/lock/", running.Lock.as_view(), name="api-show-lock"),
    path("shows/<id:pk>/unlock/", running.Unlock.as_view(), name="api-show-unlock"),
    path("shows/<id:pk>/call-off/", running.CallOff.as_view(), name="api-show-call-off"),
    path("shows/<id:pk>/roll/", running.RollShow.as_view(), name="api-show-roll"),
    path("shows/<id:pk>/progress/", running.ShowProgress.as_view(), name="api-show-progress"),
    path("shows/<id:pk>/publish/", running.Publish.as_view(), name="api-show-publish"),
    path("matches/", matches.MatchList.as_view(), name="api-matches"),
    path("matches/<id:pk>/", matches.MatchDetail.as_view(), name="api-match"),
    path(
        "matches/<id:pk>/transcript/", transcripts.MatchTranscript.as_view(), name="api-transcript"
    ),
    path(
        "matches/<id:pk>/words/<id:wrestler_pk>/",
        line_ups.LuckyWord.as_view(),
        name="api-match-word",
    ),
    path("matches/<id:pk>/substitute/", line_ups.Substitute.as_view(), name="api-match-substitute"),
    path("matches/<id:pk>/list/", line_ups.FileList.as_view(), name="api-match-list"),
    path("matches/<id:pk>/ruling/", corrections.Ruling.as_view(), name="api-match-ruling"),
    path("matches/<id:pk>/void/", corrections.Void.as_view(), name="api-match-void"),
    path("matches/<id:pk>/roll/", running.RollMatch.as_view(), name="api-match-roll"),
    path("matches/<id:pk>/titles/", titles.Stakes.as_view(), name="api-match-titles"),
    path("titles/", titles.TitleList.as_view(), name="api-titles"),
    path("titles/<id:pk>/", titles.TitleDetail.as_view(), name="api-title"),
]
