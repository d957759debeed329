"""What depends on who is reading: their time zone, and whether a reply may be kept."""

from collections.abc import Callable
from zoneinfo import ZoneInfo

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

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


def keep_out_of_caches(respond: Respond) -> Respond:
    """Any reply to a login or a token may hold a secret, so none is stored unless its view says."""

    def respond_unstored(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        # Not `request.user`, since the page that says that the database is away comes through here.
        is_personal = settings.SESSION_COOKIE_NAME in request.COOKIES
        if (is_personal or "Authorization" in request.headers) and "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return respond_unstored
