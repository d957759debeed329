"""The rules and the move catalogue."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.house_rules.views.reading import house_rules_asked_for
from legion.engine.moves import MOVE_LEVELS, catalogue
from legion.engine.progression import HP_PER_LEVEL, TOP_LEVEL, Award, Scale, points_at
from legion.engine.sheets import move_key

MAX_SEARCH_LENGTH = 120


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    start = Scale().starting_hp
    ladder = [(n + 1, start + n * HP_PER_LEVEL, points_at(n + 1)) for n in range(TOP_LEVEL)]
    context = {"levels": MOVE_LEVELS, "ladder": ladder, "awards": list(Award)}
    return render(request, "core/rules.html", context | house_rules_asked_for(request))


@require_safe
def moves(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("q", "").strip()[:MAX_SEARCH_LENGTH]
    found = [move for move in catalogue() if move_key(search) in move_key(move.name)]
    levels = [
        (number, level, [move.name for move in found if move.level == number])
        for number, level in MOVE_LEVELS.items()
    ]
    context = {"levels": levels, "search": search, "found": len(found)}
    return render(request, "core/moves.html", context)
