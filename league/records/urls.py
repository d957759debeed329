from django.urls import path

from league.pages import records

urlpatterns = [
    path("records/", records.records, name="records"),
    path("records/hall-of-fame/", records.hall, name="hall-of-fame"),
]
