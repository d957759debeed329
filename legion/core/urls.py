from django.urls import path

from legion.core.pages import reference

urlpatterns = [
    path("rules/", reference.rules, name="rules"),
    path("moves/", reference.moves, name="moves"),
]
