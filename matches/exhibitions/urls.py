from django.urls import path

from matches.exhibitions import views

urlpatterns = [
    path("exhibition/", views.exhibition, name="exhibition"),
]
