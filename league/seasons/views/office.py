"""Staff's own page: where the season stands, and the way to every job."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.awards.weekly import weeks_for_staff_to_award
from league.seasons.checklist import checklist, next_step
from league.seasons.weeks import clock_warnings, overdue_week
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.seasons.models import Season


@require_safe
@staff_only
def office(request: HandlerRequest) -> HttpResponse:
    season = Season.current()
    steps = checklist(season)
    context = {
        "season": season,
        "steps": steps,
        "next_step": next_step(steps),
        "overdue": overdue_week(season),
        "clock_warnings": list(clock_warnings(season)),
        "without_award": weeks_for_staff_to_award(season),
        "last_season": Season.objects.filter(number__lt=season.number).last(),
    }
    return render(request, "seasons/office.html", context)
