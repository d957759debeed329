from django.urls import path

from league.knockouts import api
from league.knockouts.views import brackets, starting

api_patterns = [
    path("seasons/<id:pk>/knockouts/", api.KnockoutList.as_view(), name="api-knockouts"),
    path("knockouts/<id:pk>/", api.KnockoutDetail.as_view(), name="api-knockout"),
    path("knockouts/<id:pk>/call-off/", api.CallOff.as_view(), name="api-knockout-call-off"),
    path("knockouts/<id:pk>/ties/<id:number>/show/", api.TieShow.as_view(), name="api-tie-show"),
    path(
        "knockouts/<id:pk>/ties/<id:number>/walkover/",
        api.TieWalkover.as_view(),
        name="api-tie-walkover",
    ),
    path("shows/<id:pk>/cup-ties/", api.DueTies.as_view(), name="api-show-cup-ties"),
]

urlpatterns = [
    path("seasons/<id:pk>/knockouts/", brackets.cups, name="knockouts"),
    path("seasons/<id:pk>/knockouts/start/", starting.start, name="knockout-start"),
    path("knockouts/<id:pk>/", brackets.bracket, name="knockout"),
    path("knockouts/<id:pk>/call-off/", starting.call_off, name="knockout-call-off"),
    path("knockouts/<id:pk>/ties/<id:number>/show/", brackets.choose_show, name="tie-show"),
    path("knockouts/<id:pk>/ties/<id:number>/walkover/", brackets.walkover, name="tie-walkover"),
    path(
        "knockouts/<id:pk>/ties/<id:number>/walkover/undo/",
        brackets.take_back,
        name="tie-walkover-undo",
    ),
    path("shows/<id:pk>/cup-ties/", brackets.add_due, name="show-cup-ties"),
]
