"""Showing each reader times in their own zone."""

from collections.abc import Callable
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from legion.core.clock import zone_named
from legion.core.models import League

ZONE_COOKIE = "zone"
# Programs get the same reply wherever they are, and the health check must work with no database.
_FOR_PROGRAMS = ("/api/", "/healthz")

Respond = Callable[[HttpRequest], HttpResponse]


def readers_time_zone(respond: Respond) -> Respond:
    def respond_in_zone(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(_FOR_PROGRAMS):
            return respond(request)
        with timezone.override(_zone_of(request)):
            return respond(request)

    return respond_in_zone


def _zone_of(request: HttpRequest) -> ZoneInfo:
    chosen = getattr(request.user, "time_zone", request.COOKIES.get(ZONE_COOKIE, ""))
    return zone_named(chosen) or League.current().zone
