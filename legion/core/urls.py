from django.urls import path

from legion.core.views import log, notices, reference
from legion.core.views.help import help_page

urlpatterns = [
    path("help/", help_page, name="help"),
    path("help/<slug:name>/", help_page, name="help-page"),
    path("rules/", reference.rules, name="rules"),
    path("moves/", reference.moves, name="moves"),
    path("log/", log.log, name="log"),
    path("notices/", notices.notices, name="notices"),
    path("notices/<id:pk>/open/", notices.open_notice, name="notice-open"),
    path("notices/<id:pk>/read-to-here/", notices.read_up_to, name="notices-read"),
    path("unsubscribe/<str:token>/", notices.unsubscribe, name="unsubscribe"),
]
