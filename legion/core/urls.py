from django.urls import path

from legion.core.views import log
from legion.core.views.help import help_page

urlpatterns = [
    path("help/", help_page, name="help"),
    path("help/<slug:name>/", help_page, name="help-page"),
    path("log/", log.log, name="log"),
]
