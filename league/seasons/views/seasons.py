"""Every season, one season's rules, and staff's office, which says where it stands."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from league.awards.weekly import weeks_for_staff_to_award
from league.home.links import links_between_shows
from league.seasons.checklist import checklist, next_step
from league.seasons.declared import AWARDS, settings_in_words
from league.seasons.weeks import clock_warnings, overdue_week
from legion.engine.progression import HP_PER_LEVEL, TOP_LEVEL, Award, points_at
from matches.shows.models import type_names
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.seasons.house_rules import rules_of
from roster.seasons.models import Season, TieBreak
from roster.teams.models import Membership
from roster.wrestlers.models import LedgerEntry


def cup_winners(*, latest_only: bool = False) -> dict[int, list[Membership]]:
    """By the season's id: the members of the team that won its Dunn Cup."""
    cups = LedgerEntry.objects.standing_awards().filter(kind=Award.DUNN_CUP)
    if latest_only:
        cups = cups.filter(season=cups.order_by("-season_id").values("season")[:1])
    places = Membership.objects.current().filter(
        wrestler__ledger__in=cups, wrestler__ledger__season=F("season")
    )
    winners: dict[int, list[Membership]] = {}
    named = places.select_related("team", "wrestler").only("season", "team", "wrestler__name")
    for place in named.distinct():
        winners.setdefault(place.season_id, []).append(place)
    return winners


@require_safe
def seasons(request: HttpRequest) -> HttpResponse:
    Season.current()
    winners = cup_winners()
    rows = [(season, winners.get(season.pk, [])) for season in Season.objects.reverse()]
    return render(request, "seasons/seasons.html", {"rows": rows})


@require_safe
def current_season(request: HttpRequest) -> HttpResponse:
    return redirect(Season.current())


@require_safe
def season(request: HttpRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    ladder = [
        (n + 1, season.starting_hp + n * HP_PER_LEVEL, points_at(n + 1)) for n in range(TOP_LEVEL)
    ]
    context = {
        "season": season,
        "links": links_between_shows(season),
        "house_rules": rules_of(season),
        "words": settings_in_words(season),
        "winners": cup_winners().get(season.pk, []),
        "ladder": [(level, hp, points) for level, hp, points in ladder if hp <= season.hp_cap],
        "awards": [(label, season.award_hp[award]) for award, label in AWARDS.items()],
        "points": [
            (label, season.win_points[kind], season.draw_points[kind])
            for kind, label in type_names().items()
        ],
        "tie_breaks": [TieBreak(name).label for name in season.tie_breaks],
    }
    return render(request, "seasons/season.html", context)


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
