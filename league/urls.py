from django.urls import path

from league.pages import home

urlpatterns = [
    path("", home.home, name="home"),
]
