from django.urls import path

from league.awards import api, rope_views, views

api_patterns = [
    path("seasons/<id:pk>/awards/", api.SeasonAwards.as_view(), name="api-season-awards"),
    path(
        "seasons/<id:pk>/awards/confirm/",
        api.ConfirmAwards.as_view(),
        name="api-awards-confirm",
    ),
    path("seasons/<id:pk>/awards/decide/", api.DecideAward.as_view(), name="api-awards-decide"),
    path("seasons/<id:pk>/cup/give/", api.GiveCup.as_view(), name="api-cup-give"),
    path("seasons/<id:pk>/cup/keep/", api.KeepCup.as_view(), name="api-cup-keep"),
    path("seasons/<id:pk>/cup/playoff/", api.Playoff.as_view(), name="api-cup-playoff"),
    path("shows/<id:pk>/award/", api.WeeklyAward.as_view(), name="api-show-award"),
]

urlpatterns = [
    path("shows/<id:pk>/award/", views.weekly_award, name="show-award"),
    path("shows/<id:pk>/honours/", rope_views.show_honours, name="show-honours"),
    path("seasons/<id:pk>/awards/", views.season_awards, name="season-awards"),
    path("seasons/<id:pk>/awards/confirm/", views.confirm, name="season-awards-confirm"),
    path("seasons/<id:pk>/awards/<slug:award>/", views.name_winners, name="season-award"),
    path("seasons/<id:pk>/cup/give/", views.give_cup, name="cup-give"),
    path("seasons/<id:pk>/cup/keep/", views.keep_cup, name="cup-keep"),
    path("seasons/<id:pk>/cup/playoff/", views.playoff, name="cup-playoff"),
    path("seasons/<id:pk>/end-early/", views.end_early, name="season-end-early"),
]
