from django.urls import path

from league.seasons import api
from league.seasons.views import past_results, rollover, seasons, settings

api_patterns = [
    path("seasons/", api.SeasonList.as_view(), name="api-seasons"),
    path("seasons/<id:pk>/standings/", api.SeasonStandings.as_view(), name="api-standings"),
]

urlpatterns = [
    path("office/", seasons.office, name="office"),
    path("seasons/", seasons.seasons, name="seasons"),
    path("seasons/current/", seasons.current_season, name="current-season"),
    path("seasons/<id:pk>/", seasons.season, name="season"),
    path("seasons/<id:pk>/settings/", settings.season_settings, name="season-settings"),
    path("seasons/<id:pk>/move-on/", settings.move_on, name="schedule-move-on"),
    path("shows/<id:pk>/past-results/", past_results.past_results, name="past-results"),
    path("seasons/<id:pk>/rollover/", rollover.preview, name="rollover"),
    path("seasons/<id:pk>/rollover/undo/", rollover.undo, name="rollover-undo"),
    path("returning/", rollover.returning, name="returning"),
    path("returning/<id:pk>/yes/", rollover.answer, {"returns": True}, name="returning-yes"),
    path("returning/<id:pk>/no/", rollover.answer, {"returns": False}, name="returning-no"),
]
