from django.urls import URLPattern, path

from roster.pages.accounts import login
from roster.pages.wrestlers import directory, profile

accounts: list[URLPattern] = [
    path("login/", login.login, name="login"),
    path("logout/", login.logout, name="logout"),
]

applications: list[URLPattern] = []

review: list[URLPattern] = []

wrestlers: list[URLPattern] = [
    path("wrestlers/", directory.roster, name="roster"),
    path("wrestlers/<id:pk>/", profile.profile, name="wrestler"),
    path("wrestlers/<id:pk>/strategy/", profile.strategy, name="wrestler-strategy"),
]

urlpatterns = [*accounts, *applications, *review, *wrestlers]
