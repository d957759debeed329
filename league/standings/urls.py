from django.urls import path

from league.standings import api
from league.standings.views import careers, cup, downloads, exports, teams, wrestlers

api_patterns = [
    path("teams/", api.TeamList.as_view(), name="api-teams"),
    path("teams/<id:pk>/", api.TeamDetail.as_view(), name="api-team"),
]

urlpatterns = [
    path("standings/", cup.standings, name="standings"),
    path("standings/wrestlers/", wrestlers.statistics, name="statistics"),
    path("standings/head-to-head/", careers.head_to_head, name="head-to-head"),
    path("standings/teams.csv", downloads.standings_csv, name="standings-csv"),
    path("standings/wrestlers.csv", downloads.statistics_csv, name="statistics-csv"),
    path("standings/results.csv", downloads.results_csv, name="results-csv"),
    path("standings/as/<slug:style>/", exports.standings_export, name="standings-export"),
    path(
        "standings/wrestlers/as/<slug:style>/", exports.statistics_export, name="statistics-export"
    ),
    path("teams/<id:pk>/", teams.team, name="team"),
    path("teams/<id:pk>/points/", teams.team_points, name="team-points"),
    path("wrestlers/<id:pk>/matches/", careers.wrestler_matches, name="wrestler-matches"),
]
