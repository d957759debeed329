from django.urls import path

from roster.moving_in import views

urlpatterns = [
    path("move-in/", views.move_in, name="move-in"),
    path("move-in/roster.csv", views.template, name="move-in-template"),
]
