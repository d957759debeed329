"""Reading the season, week or team that an address asks for."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from legion.core.numbers import MAX_ID, whole_number
from roster.seasons.models import Season

CAREERS = "all"


def asked_number(request: HttpRequest, name: str, most: int = MAX_ID) -> int | None:
    text = request.GET.get(name, "")
    if not text:
        return None
    if (number := whole_number(text, most)) is None:
        raise Http404
    return number


def asked_season(request: HttpRequest) -> Season:
    pk = asked_number(request, "season")
    return Season.current() if pk is None else get_object_or_404(Season, pk=pk)


def asked_season_or_careers(request: HttpRequest) -> Season | None:
    return None if request.GET.get("season") == CAREERS else asked_season(request)


def asked_week(request: HttpRequest, season: Season) -> int | None:
    return asked_number(request, "week", most=len(season.weeks))
