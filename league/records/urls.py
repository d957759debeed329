from django.urls import path

from league.records import api, views

api_patterns = [
    path("records/", api.AllTimeRecords.as_view(), name="api-records"),
    path("seasons/<id:pk>/records/", api.SeasonRecords.as_view(), name="api-season-records"),
    path("hall-of-fame/", api.HallOfFame.as_view(), name="api-hall-of-fame"),
]

urlpatterns = [
    path("records/", views.records, name="records"),
    path("records/hall-of-fame/", views.hall, name="hall-of-fame"),
]
