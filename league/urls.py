from django.urls import URLPattern, path

from league.pages import home

office: list[URLPattern] = [
    path("", home.home, name="home"),
]

drafting: list[URLPattern] = []

booking: list[URLPattern] = []

tables: list[URLPattern] = []

ending: list[URLPattern] = []

urlpatterns = [*office, *drafting, *booking, *tables, *ending]
