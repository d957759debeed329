from django.urls import URLPattern, path

from league.lab.pages import balance as balance_pages
from league.lab.pages import runs as run_pages

runs: list[URLPattern] = [
    path("lab/runs/<id:pk>/progress/", run_pages.progress, name="run-progress"),
    path("lab/runs/<id:pk>/stop/", run_pages.stop, name="stop-run"),
]

lab: list[URLPattern] = []

odds: list[URLPattern] = []

balance: list[URLPattern] = [
    path("seasons/<id:pk>/balance/", balance_pages.balance, name="balance"),
]

urlpatterns = [*runs, *lab, *odds, *balance]
