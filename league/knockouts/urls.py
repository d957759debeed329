from django.urls import path

from league.pages.knockouts import reading, starting, ties

_TIE = "knockouts/<id:pk>/ties/<id:number>"

urlpatterns = [
    path("seasons/<id:pk>/knockouts/", reading.cups, name="knockouts"),
    path("seasons/<id:pk>/knockouts/start/", starting.start, name="knockout-start"),
    path("knockouts/<id:pk>/", reading.bracket, name="knockout"),
    path("knockouts/<id:pk>/call-off/", starting.call_off, name="knockout-call-off"),
    path(f"{_TIE}/show/", ties.choose_show, name="tie-show"),
    path(f"{_TIE}/walkover/", ties.walkover, name="tie-walkover"),
    path(f"{_TIE}/walkover/undo/", ties.take_back, name="tie-walkover-undo"),
    path("shows/<id:pk>/cup-ties/", ties.add_due, name="show-cup-ties"),
]
