from django.urls import path

from roster.moving_in.views import finishing, handlers, preview

urlpatterns = [
    path("move-in/", preview.move_in, name="move-in"),
    path("move-in/roster.csv", preview.template, name="move-in-template"),
    path("move-in/handlers/", handlers.hand_over_all, name="move-in-handlers"),
    path("wrestlers/<id:pk>/finish/", finishing.finish, name="wrestler-finish"),
]
