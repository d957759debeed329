from django.urls import path

from league.pick_em import api, views

api_patterns = [
    path("seasons/<id:pk>/pick-em/", api.PickEmTable.as_view(), name="api-pick-em"),
    path("shows/<id:pk>/pick-em/", api.PickEmWeek.as_view(), name="api-pick-em-week"),
    path("shows/<id:pk>/picks/", api.OwnPicks.as_view(), name="api-picks"),
]

urlpatterns = [
    path("seasons/<id:pk>/pick-em/", views.table, name="pick-em"),
    path("seasons/<id:pk>/pick-em/<id:player_pk>/", views.player, name="pick-em-player"),
    path("shows/<id:pk>/pick-em/", views.week, name="pick-em-week"),
    path("shows/<id:pk>/picks/", views.picks, name="pick-em-picks"),
]
