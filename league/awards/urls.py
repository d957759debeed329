from django.urls import path

from league.awards.api import season as season_api
from league.awards.api import weekly as weekly_api
from league.awards.views import season, weekly

api_patterns = [
    path("seasons/<id:pk>/awards/", season_api.SeasonAwards.as_view(), name="api-season-awards"),
    path(
        "seasons/<id:pk>/awards/confirm/",
        season_api.ConfirmAwards.as_view(),
        name="api-awards-confirm",
    ),
    path(
        "seasons/<id:pk>/awards/decide/", season_api.DecideAward.as_view(), name="api-awards-decide"
    ),
    path("seasons/<id:pk>/cup/give/", season_api.GiveCup.as_view(), name="api-cup-give"),
    path("seasons/<id:pk>/cup/keep/", season_api.KeepCup.as_view(), name="api-cup-keep"),
    path("seasons/<id:pk>/cup/playoff/", season_api.Playoff.as_view(), name="api-cup-playoff"),
    path("shows/<id:pk>/award/", weekly_api.WeeklyAward.as_view(), name="api-show-award"),
]

urlpatterns = [
    path("shows/<id:pk>/award/", weekly.weekly_award, name="show-award"),
    path("seasons/<id:pk>/awards/", season.season_awards, name="season-awards"),
    path("seasons/<id:pk>/awards/confirm/", season.confirm, name="season-awards-confirm"),
    path("seasons/<id:pk>/awards/<slug:award>/", season.name_winners, name="season-award"),
    path("seasons/<id:pk>/cup/give/", season.give_cup, name="cup-give"),
    path("seasons/<id:pk>/cup/keep/", season.keep_cup, name="cup-keep"),
    path("seasons/<id:pk>/cup/playoff/", season.playoff, name="cup-playoff"),
    path("seasons/<id:pk>/end-early/", season.end_early, name="season-end-early"),
]
