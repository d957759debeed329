"""Staff's own page: where the season stands, and the way to every job."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.weeks import clock_warnings
from roster.models import Season
from roster.pages.gates import HandlerRequest, staff_only


@require_safe
@staff_only
def office(request: HandlerRequest) -> HttpResponse:
    season = Season.current()
    context = {"season": season, "clock_warnings": list(clock_warnings(season))}
    return render(request, "league/office.html", context)
