from django.urls import URLPattern, path

from league import api
from league.pages import home, past_results, seasons, settings
from league.pages import office as office_page
from league.pages.draft import board, buttons, entering, ranking, survival, upkeep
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

drafting: list[URLPattern] = [
    path("seasons/<id:pk>/draft/", board.board, name="draft"),
    path("seasons/<id:pk>/draft/placing/", ranking.placing, name="draft-placing"),
    path("seasons/<id:pk>/draft/survival/", survival.book, name="draft-survival"),
    path("seasons/<id:pk>/draft/captains/", buttons.name_captains, name="draft-captains"),
    path(
        "seasons/<id:pk>/draft/captains/undo/", buttons.unname_captains, name="draft-captains-undo"
    ),
    path("seasons/<id:pk>/draft/start/", buttons.start, name="draft-start"),
    path("seasons/<id:pk>/draft/from-list/", buttons.pick_from_list, name="draft-pick-from-list"),
    path("seasons/<id:pk>/draft/finish/", buttons.finish, name="draft-finish"),
    path("seasons/<id:pk>/draft/undo/", buttons.undo, name="draft-undo"),
    path("seasons/<id:pk>/teams/", entering.enter, name="teams-enter"),
    path("teams/<id:pk>/pick/", buttons.pick, name="draft-pick"),
    path("teams/<id:pk>/ranked-list/", ranking.ranked_list, name="draft-list"),
    path("teams/<id:pk>/edit/", upkeep.edit, name="team-edit"),
    path("teams/<id:pk>/line-up/", upkeep.replace, name="team-replace"),
]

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
