"""A season's cups, and one cup's bracket."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from league.home.cache import cached_page
from league.knockouts.boxes import overtaken_for, rounds_for
from league.knockouts.bracket import lot_of
from league.knockouts.models import Knockout
from league.knockouts.tournaments import (
    has_cups_to_show,
    open_shows,
    shows_short,
    tournament_of,
    tournaments_of,
)
from roster.seasons.models import Season


@require_safe
@cached_page
def cups(request: HttpRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    if not has_cups_to_show(season):
        raise Http404
    context = {
        "season": season,
        "cups": tournaments_of(season.knockouts.reverse()),
        "may_start": request.user.is_staff and season.has_cups and not season.finished_at,
    }
    return render(request, "knockouts/cups.html", context)


@require_safe
@cached_page
def bracket(request: HttpRequest, pk: int) -> HttpResponse:
    cup = tournament_of(get_object_or_404(Knockout, pk=pk))
    knockout, season = cup.knockout, cup.knockout.season
    may_run = request.user.is_staff and season.has_cups and not season.finished_at
    context = {
        "cup": cup,
        "knockout": knockout,
        "rounds": rounds_for(cup, request.user),
        "overtaken": overtaken_for(cup, request.user),
        "lots": [(one, lot_of(knockout.draw_seed, pk)) for pk, one in cup.wrestlers.items()],
        "may_run": may_run and not knockout.called_off_for,
    }
    if may_run and cup.state == "running":
        context |= {"shows": open_shows(season), "shows_short": shows_short(cup)}
    return render(request, "knockouts/bracket.html", context)
