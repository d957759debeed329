from django.urls import path

from matches.shows.api import line_ups as line_ups_api
from matches.shows.api import matches
from matches.shows.api import running as running_api
from matches.shows.api import shows as shows_api
from matches.shows.views import line_ups, running, shows

api_patterns = [
    path("shows/", shows_api.ShowList.as_view(), name="api-shows"),
    path("shows/<id:pk>/", shows_api.ShowDetail.as_view(), name="api-show"),
    path("shows/<id:pk>/times/", shows_api.ShowTimes.as_view(), name="api-show-times"),
    path("shows/<id:pk>/rules/", shows_api.ShowRules.as_view(), name="api-show-rules"),
    path("shows/<id:pk>/seals/", shows_api.ShowSeals.as_view(), name="api-show-seals"),
    path("shows/<id:pk>/announce/", running_api.Announce.as_view(), name="api-show-announce"),
    path("shows/<id:pk>/lock/", running_api.Lock.as_view(), name="api-show-lock"),
    path("shows/<id:pk>/unlock/", running_api.Unlock.as_view(), name="api-show-unlock"),
    path("shows/<id:pk>/call-off/", running_api.CallOff.as_view(), name="api-show-call-off"),
    path("shows/<id:pk>/roll/", running_api.RollShow.as_view(), name="api-show-roll"),
    path("shows/<id:pk>/progress/", running_api.ShowProgress.as_view(), name="api-show-progress"),
    path("shows/<id:pk>/publish/", running_api.Publish.as_view(), name="api-show-publish"),
    path("matches/", matches.MatchList.as_view(), name="api-matches"),
    path("matches/<id:pk>/", matches.MatchDetail.as_view(), name="api-match"),
    path(
        "matches/<id:pk>/words/<id:wrestler_pk>/",
        line_ups_api.LuckyWord.as_view(),
        name="api-match-word",
    ),
    path(
        "matches/<id:pk>/substitute/",
        line_ups_api.Substitute.as_view(),
        name="api-match-substitute",
    ),
    path("matches/<id:pk>/finish/", matches.Finish.as_view(), name="api-match-finish"),
    path("matches/<id:pk>/list/", line_ups_api.FileList.as_view(), name="api-match-list"),
    path("matches/<id:pk>/roll/", running_api.RollMatch.as_view(), name="api-match-roll"),
]

urlpatterns = [
    path("matches/<id:pk>/remove/", line_ups.remove, name="match-remove"),
    path("matches/<id:pk>/substitute/", line_ups.substitute, name="match-substitute"),
    path("matches/<id:pk>/list/", line_ups.file_list, name="match-list"),
    path("matches/<id:pk>/words/<id:wrestler_pk>/", line_ups.lucky_word, name="match-word"),
    path("shows/", shows.schedule, name="shows"),
    path("shows/<id:pk>/", shows.show_page, name="show"),
    path("shows/<id:pk>/announce/", running.announce, name="show-announce"),
    path("shows/<id:pk>/lock/", running.lock, name="show-lock"),
    path("shows/<id:pk>/roll/", running.roll, name="show-roll"),
    path("shows/<id:pk>/publish/", running.publish, name="show-publish"),
    path("shows/<id:pk>/times/", running.times, name="show-times"),
    path("shows/<id:pk>/unlock/", running.unlock, name="show-unlock"),
    path("shows/<id:pk>/call-off/", running.call_off, name="show-call-off"),
    path("shows/<id:pk>/rules/", running.try_out, name="show-rules"),
    path("shows/<id:pk>/remove/", running.remove_special, name="show-remove"),
]
