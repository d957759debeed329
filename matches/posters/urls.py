from django.urls import path

from matches.posters import views
from matches.posters.designs import SMALL, TALL, WIDE

urlpatterns = [
    path("shows/<id:pk>/poster/", views.upload, name="show-poster-upload"),
    path("shows/<id:pk>/poster.jpg", views.poster, {"size": TALL}, name="show-poster"),
    path("shows/<id:pk>/preview.jpg", views.poster, {"size": WIDE}, name="show-wide-poster"),
    path("shows/<id:pk>/small.jpg", views.poster, {"size": SMALL}, name="show-small-poster"),
    path("matches/<id:pk>/graphic.jpg", views.graphic, name="match-graphic"),
    path("look/preview.jpg", views.name_plate, name="league-preview"),
]
