"""Giving a person the page that they, or another reader just like them, were given before."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import wraps
from itertools import chain
from typing import Concatenate, ParamSpec

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from league.home.bills import FRESH_FOR
from legion.core.cache import cached, get_or_set
from legion.core.features import features
from matches.shows.models import Show
from roster.seasons.models import Season

P = ParamSpec("P")

LIFETIME = timedelta(minutes=10)
"""So that a change made behind the site's back, as in a shell, shows in the end."""
STAFF_LIFETIME = timedelta(seconds=30)
"""Staff are also told of trouble with the server, which no action announces."""


@dataclass(frozen=True)
class _Copy:
    response: HttpResponse
    good_until: datetime


def cached_page(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """For a view that only reads, and uses the time only to see if one of `_deadlines` has come."""

    @require_safe
    @wraps(view)
    def respond(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if request.headers.get("HX-Request") or get_messages(request):
            return view(request, *args, **kwargs)
        asked_at, csrf_secret = timezone.now(), request.META.get("CSRF_COOKIE")

        def work_out() -> _Copy:
            response = view(request, *args, **kwargs)
            # A form's token is good only in a browser that holds its secret.
            has_new_secret = request.META.get("CSRF_COOKIE") != csrf_secret
            is_repeatable = response.status_code == 200 and not (response.cookies or has_new_secret)
            return _Copy(response, _good_until(request, asked_at) if is_repeatable else asked_at)

        about = (
            request.build_absolute_uri(),
            request.user,
            dict(request.session.items()),
            csrf_secret,
            timezone.get_current_timezone_name(),
        )
        return get_or_set(about, work_out, holds=lambda copy: asked_at < copy.good_until).response

    return respond


def _good_until(request: HttpRequest, asked_at: datetime) -> datetime:
    lifetime = STAFF_LIFETIME if request.user.is_staff else LIFETIME
    return min([asked_at + lifetime, *(at for at in _deadlines() if at > asked_at)])


@cached
def _deadlines() -> list[datetime]:
    shows = Show.objects.filter(season__finished_at=None)
    deadlines: list[datetime | None] = []
    for out_at, *times in shows.values_list(
        "published_at", "sheet_deadline", "writing_deadline", "publish_at"
    ):
        deadlines += [*times, out_at and out_at + FRESH_FOR]
    seasons = list(Season.objects.filter(finished_at=None))
    house_rules = [one for one in features() if one.switches and any(map(one.is_on, seasons))]
    for deadline in chain.from_iterable(one.deadlines for one in house_rules):
        deadlines += deadline.waiting.values_list(deadline.at, flat=True)
    return [at for at in deadlines if at]
