from django.urls import path

from league.home import views

urlpatterns = [
    path("", views.home, name="home"),
]
