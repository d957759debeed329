from django.urls import path

from league.identity import api, views

api_patterns = [
    path("league/", api.TheLeague.as_view(), name="api-league"),
]

urlpatterns = [
    path("look/", views.league_look, name="league-look"),
    path("look/colours.css", views.colours, name="league-colours"),
    path("look/badge.svg", views.badge, name="league-badge"),
    path("media/league/<slug:key>.webp", views.picture, name="league-picture"),
]
