from django.urls import URLPattern, path

from league.lab.pages import balance as balance_pages
from league.lab.pages import lab as lab_pages
from league.lab.pages import rule_effects as effect_pages
from league.lab.pages import runs as run_pages

runs: list[URLPattern] = [
    path("lab/runs/<id:pk>/progress/", run_pages.progress, name="run-progress"),
    path("lab/runs/<id:pk>/stop/", run_pages.stop, name="stop-run"),
]

lab: list[URLPattern] = [
    path("lab/", lab_pages.lab, name="lab"),
    path("lab/wrestlers/<id:pk>/", lab_pages.corner, name="lab-corner"),
    path("lab/wrestlers/<id:pk>/what-if/", lab_pages.what_if, name="lab-what-if"),
    path("lab/answers/<id:pk>/", lab_pages.answer, name="lab-answer"),
    path("lab/answers/<id:pk>/adopt/", lab_pages.adopt, name="lab-adopt"),
]

balance: list[URLPattern] = [
    path("seasons/<id:pk>/balance/", balance_pages.balance, name="balance"),
    path("seasons/<id:pk>/balance/estimate/", effect_pages.estimate, name="rule-estimate"),
]

urlpatterns = [*runs, *lab, *balance]
