"""What goes round every request: its limit, the reader's time zone, and the reply's headers."""

from collections.abc import Callable
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from legion.core.cache import holding_the_league, the_league
from legion.core.clock import zone_named
from legion.core.picture_hosts import leagues_hosts, listed_hosts

ZONE_COOKIE = "zone"
# Programs get the same reply wherever they are, and the health check must work with no database.
FOR_PROGRAMS = ("/api/", "/healthz", "/media/")

Respond = Callable[[HttpRequest], HttpResponse]

_PICTURES = "img-src 'self' data:"  # Bootstrap draws its ticks and arrows with data: images
_FORMS = "form-action 'self'"
POLICY = "; ".join(
    (
        "default-src 'self'",
        _PICTURES,
        "object-src 'none'",
        "base-uri 'none'",
        _FORMS,
        "frame-ancestors 'none'",
    )
)

MAX_REQUEST_BYTES = 32 * 2**20


def read_the_league_once(respond: Respond) -> Respond:
    return holding_the_league()(respond)


def readers_time_zone(respond: Respond) -> Respond:
    def respond_in_zone(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(FOR_PROGRAMS):
            return respond(request)
        with timezone.override(_zone_of(request)):
            return respond(request)

    return respond_in_zone


def _zone_of(request: HttpRequest) -> ZoneInfo:
    chosen = getattr(request.user, "time_zone", request.COOKIES.get(ZONE_COOKIE, ""))
    return zone_named(chosen) or the_league().zone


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


def content_security_policy(respond: Respond) -> Respond:
    """A page may load and run only this site's own files."""

    def respond_with_policy(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        # A view may have set one of its own.
        policy = response.get("Content-Security-Policy", POLICY)
        if settings.DISCORD_CLIENT_ID:
            # Chromium holds the redirect that answers a form to this rule too.
            policy = policy.replace(f"{_FORMS};", f"{_FORMS} {settings.DISCORD_CONSENT_PAGE};")
        response["Content-Security-Policy"] = policy
        return response

    return respond_with_policy


def allow_listed_pictures(respond: Respond) -> Respond:
    """A page may also show pictures from the hosts that the commissioner has listed."""

    def respond_with_hosts(request: HttpRequest) -> HttpResponse:
        with leagues_hosts():
            response = respond(request)
            # An error's page may be saying that the database is away.
            is_page = response.get("Content-Type", "").startswith("text/html")
            if is_page and response.status_code < 500 and (hosts := listed_hosts()):
                sources = " ".join([_PICTURES, *(f"https://{host}" for host in hosts)])
                policy = POLICY.replace(_PICTURES, sources)
                response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return respond_with_hosts


class RequestTooBigError(BadRequest):
    pass


def limit_request_size(respond: Respond) -> Respond:
    """Django limits only a request's text, and would store files of any size."""

    def respond_if_small_enough(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > MAX_REQUEST_BYTES:
            raise RequestTooBigError
        return respond(request)

    return respond_if_small_enough


class _RedirectKeepingMethod(HttpResponsePermanentRedirect):
    # After a 301 a client sends its POST again as a GET, which succeeds and changes nothing.
    status_code = 308


class AddMissingSlash(CommonMiddleware):
    response_redirect_class = _RedirectKeepingMethod
