"""The league's front door."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, QuerySet, Window
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.draft.stages import Stage, stage_of
from league.draft.turns import turn_of
from league.home import to_dos
from league.home.cache import cached_page
from league.seasons.views.seasons import cup_winners
from league.standings.table import team_table
from legion.core.features import ToDo
from matches.shows.billing import Card, cards_for
from matches.shows.dates import latest_published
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


def _bills(shows: list[Show], viewer: Viewer) -> dict[Show | None, Bill]:
    top, more = [], dict.fromkeys(shows, 0)
    main_event_first = Match.objects.visible_to(viewer).order_by("is_exhibition", "-position")
    matches: QuerySet[Any] = main_event_first.annotate(on_the_card=Window(Count("pk")))
    for show in shows:
        for match in matches.filter(show=show)[:MATCHES_SHOWN]:
            match.show, more[show] = show, max(0, match.on_the_card - MATCHES_SHOWN)
            top.append(match)
    cards = cards_for(top, viewer)
    return {
        show: Bill(show, [card for card in cards if card.match.show == show], more[show])
        for show in shows
    }


def _fold(tasks: list[ToDo]) -> tuple[list[ToDo], list[ToDo]]:
    """Those to show, and those to fold away. Only an optional task is ever folded."""
    ranked = sorted(tasks, key=lambda task: task.optional)
    shown = max(TASKS_SHOWN, sum(not task.optional for task in tasks))
    return ranked[:shown], ranked[shown:]


@cached_page
def home(request: HttpRequest) -> HttpResponse:
    viewer, season = request.user, Season.current()
    under_way = Show.objects.filter(state__in=[Show.State.ANNOUNCED, Show.State.LOCKED])
    coming = list(under_way.order_by(F("sheet_deadline").asc(nulls_last=True), "week", "pk"))
    next_up = next((show for show in coming if show.card_is_open), coming[0] if coming else None)
    stage = stage_of(season)
    latest = latest_published().first()
    billed = [show for show in (latest, next_up) if show]
    for show in billed:
        if show.season_id == season.pk:
            show.season = season
    bills = _bills(billed, viewer)
    waiting = to_dos.for_viewer(viewer, season) if isinstance(viewer, Handler) else []
    tasks, folded_tasks = _fold(waiting)
    context = {
        "season": season,
        "tasks": tasks,
        "folded_tasks": folded_tasks,
        "latest": bills.get(latest),
        "next": bills.get(next_up),
        "also_coming": [show for show in coming if show != next_up],
        "is_drafting": stage in (Stage.PLACED, Stage.CAPTAINS_NAMED, Stage.PICKING),
        "turn": turn_of(season) if stage == Stage.PICKING else None,
        "rows": team_table(season) if stage == Stage.DONE else [],
        "winners": next(iter(cup_winners(latest_only=True).values()), []),
        "signed": 0 if billed else Wrestler.objects.active().count(),
    }
    return render(request, "home/home.html", context)
