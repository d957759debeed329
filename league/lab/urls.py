from django.urls import path

from league.lab.views import balance, lab

urlpatterns = [
    path("lab/runs/<id:pk>/progress/", lab.progress, name="run-progress"),
    path("lab/runs/<id:pk>/stop/", lab.stop, name="stop-run"),
    path("lab/", lab.lab, name="lab"),
    path("lab/wrestlers/<id:pk>/", lab.corner, name="lab-corner"),
    path("lab/wrestlers/<id:pk>/what-if/", lab.what_if, name="lab-what-if"),
    path("lab/answers/<id:pk>/", lab.answer, name="lab-answer"),
    path("lab/answers/<id:pk>/adopt/", lab.adopt, name="lab-adopt"),
    path("seasons/<id:pk>/balance/", balance.balance, name="balance"),
    path("seasons/<id:pk>/balance/estimate/", balance.estimate, name="rule-estimate"),
]
