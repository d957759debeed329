from django.urls import URLPattern, path

from league.pages import home, past_results, seasons, settings
from league.pages import office as office_page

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

tables: list[URLPattern] = []

ending: list[URLPattern] = []

urlpatterns = [*office, *drafting, *booking, *tables, *ending]
