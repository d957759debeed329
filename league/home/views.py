"""The league's front door."""

from dataclasses import dataclass

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.draft.stages import Stage, stage_of
from league.draft.turns import turn_of
from league.home import to_dos
from league.home.cache import cached_page
from league.seasons.views.seasons import cup_winners
from league.standings.table import team_table
from legion.core.features import ToDo
from matches.shows.billing import Card, cards_for
from matches.shows.models import Match, Show
from roster.accounts.models import Handler, Viewer
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler

TASKS_SHOWN = 5
MATCHES_SHOWN = 5


@dataclass(frozen=True)
class Bill:
    """The top of a show's card, main event first."""

    show: Show
    cards: list[Card]
    more: int


def _bill(show: Show | None, viewer: Viewer) -> Bill | None:
    if show is None:
        return None
    matches = Match.objects.visible_to(viewer).filter(show=show)
    top = list(matches.order_by("is_exhibition", "-position")[:MATCHES_SHOWN])
    for match in top:
        match.show = show
    more = matches.count() - MATCHES_SHOWN if len(top) == MATCHES_SHOWN else 0
    return Bill(show, cards_for(top, viewer), more)


def _fold(tasks: list[ToDo]) -> tuple[list[ToDo], list[ToDo]]:
    """Those to show, and those to fold away. Only an optional task is ever folded."""
    ranked = sorted(tasks, key=lambda task: task.optional)
    shown = max(TASKS_SHOWN, sum(not task.optional for task in tasks))
    return ranked[:shown], ranked[shown:]


@require_safe
@cached_page
def home(request: HttpRequest) -> HttpResponse:
    viewer, season = request.user, Season.current()
    shows = Show.objects.select_related("season")
    published = shows.filter(state=Show.State.PUBLISHED, matches__isnull=False)
    under_way = shows.filter(state__in=[Show.State.ANNOUNCED, Show.State.LOCKED])
    coming = list(under_way.order_by(F("sheet_deadline").asc(nulls_last=True), "week", "pk"))
    next_up = next((show for show in coming if show.card_is_open), coming[0] if coming else None)
    stage = stage_of(season)
    latest = _bill(published.order_by("published_at", "pk").last(), viewer)
    waiting = to_dos.for_viewer(viewer, season) if isinstance(viewer, Handler) else []
    tasks, folded_tasks = _fold(waiting)
    context = {
        "season": season,
        "tasks": tasks,
        "folded_tasks": folded_tasks,
        "latest": latest,
        "next": _bill(next_up, viewer),
        "also_coming": [show for show in coming if show != next_up],
        "is_drafting": stage in (Stage.PLACED, Stage.CAPTAINS_NAMED, Stage.PICKING),
        "turn": turn_of(season),
        "rows": team_table(season) if stage == Stage.DONE else [],
        "winners": max(cup_winners().items(), default=(0, []))[1],
        "signed": 0 if latest or next_up else Wrestler.objects.bookable().count(),
    }
    return render(request, "home/home.html", context)
