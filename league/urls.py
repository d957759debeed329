from django.urls import URLPattern, path

from league import api
from league.pages import home, past_results, seasons, settings
from league.pages import office as office_page
from league.pages.tables import careers, cup, downloads, wrestlers
from league.pages.tables import teams as team_pages

office: list[URLPattern] = [
    path("", home.home, name="home"),
    path("office/", office_page.office, name="office"),
    path("seasons/", seasons.seasons, name="seasons"),
    path("seasons/current/", seasons.current_season, name="current-season"),
    path("seasons/<id:pk>/", seasons.season, name="season"),
    path("seasons/<id:pk>/settings/", settings.season_settings, name="season-settings"),
    path("seasons/<id:pk>/move-on/", settings.move_on, name="schedule-move-on"),
    path("shows/<id:pk>/past-results/", past_results.past_results, name="past-results"),
]

drafting: list[URLPattern] = []

booking: list[URLPattern] = []

tables: list[URLPattern] = [
    path("standings/", cup.standings, name="standings"),
    path("standings/wrestlers/", wrestlers.statistics, name="statistics"),
    path("standings/head-to-head/", careers.head_to_head, name="head-to-head"),
    path("standings/teams.csv", downloads.standings_csv, name="standings-csv"),
    path("standings/wrestlers.csv", downloads.statistics_csv, name="statistics-csv"),
    path("standings/results.csv", downloads.results_csv, name="results-csv"),
    path("teams/<id:pk>/", team_pages.team, name="team"),
    path("teams/<id:pk>/points/", team_pages.team_points, name="team-points"),
    path("wrestlers/<id:pk>/matches/", careers.wrestler_matches, name="wrestler-matches"),
    path("api/v1/seasons/", api.SeasonList.as_view(), name="api-seasons"),
    path("api/v1/seasons/<id:pk>/standings/", api.SeasonStandings.as_view(), name="api-standings"),
]

ending: list[URLPattern] = []

urlpatterns = [*office, *drafting, *booking, *tables, *ending]
