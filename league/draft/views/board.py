"""The draft board."""

from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.draft.captains import shortlist
from league.draft.models import Draft
from league.draft.picks import best_placed_first
from league.draft.placing import captains_in_doubt, placing_of, standing_roll, survival_of
from league.draft.stages import Stage, first_announced_week, stage_of
from league.draft.turns import Turn, draft_of, turns_to_come
from legion.core.versions import version_of
from roster.accounts.models import Handler
from roster.permissions import handles
from roster.seasons.models import Season
from roster.teams.actions import free_agents
from roster.teams.models import Membership

TURNS_SHOWN_AHEAD = 3


@require_safe
@never_cache
def board(request: HttpRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    stage, draft = stage_of(season), draft_of(season)
    turns = turns_to_come(draft) if draft else []
    version = _version(season, stage, turns)
    if request.GET.get("seen") == version and "HX-Request" in request.headers:
        # Nothing is swapped, so the reader keeps their place and their focus.
        return HttpResponse(status=204)
    is_open = season.finished_at is None
    viewer = request.user if isinstance(request.user, Handler) and is_open else None
    placing = placing_of(season)
    context = {
        "season": season,
        "stage": stage,
        "version": version,
        "is_live": is_open and stage != Stage.DONE,
        "placing": placing,
        "survival": survival_of(season),
        "is_rolled": standing_roll(season) is not None,
        "is_staff": viewer is not None and viewer.is_staff,
        "is_commissioner": viewer is not None and viewer.is_commissioner,
    }
    if stage == Stage.PLACED:
        context["shortlist"] = shortlist(placing, season.team_count)
    elif stage not in (Stage.NO_PLACING, Stage.SURVIVAL):
        context |= _teams(season, draft, turns, viewer)
        places = {wrestler: place for place, wrestler in enumerate(placing, start=1)}
        pool = best_placed_first(list(free_agents(season)), placing) if is_open else []
        context["pool"] = [(wrestler, places.get(wrestler)) for wrestler in pool]
    return render(request, "draft/board.html", context)


def _version(season: Season, stage: Stage, turns: list[Turn]) -> str:
    """Changes when the board does. It is made of public facts alone."""
    survival = survival_of(season)
    facts = (
        (stage, survival and survival.state, standing_roll(season), season.team_count),
        [(turn.number, turn.deadline) for turn in turns],
        list(season.places.values_list("wrestler")),
        list(season.teams.values_list("name", "colour")),
        list(season.memberships.current().values_list("pk", "is_captain", "wrestler__handler")),
        list(free_agents(season).values_list("pk", "hp", "strength", "speed", "agility")),
    )
    return version_of(facts)


def _teams(
    season: Season, draft: Draft | None, turns: list[Turn], viewer: Handler | None
) -> dict[str, Any]:
    members = Membership.objects.current().select_related("wrestler")
    teams = list(season.teams.prefetch_related(Prefetch("memberships", members)))
    places = [place for team in teams for place in team.memberships.all()]
    mine = {p.team_id for p in places if p.is_captain and handles(viewer, p.wrestler)}
    turn = turns[0] if turns and draft and draft.started_at else None
    picks = [place for place in places if place.pick]
    undoable = max(picks, key=lambda place: place.pick or 0, default=None)
    is_commissioner = viewer is not None and viewer.is_commissioner
    is_unsettled = first_announced_week(season) is None
    drafted = list(
        season.memberships.exclude(pick=None).select_related("team", "wrestler").order_by("pick")
    )
    # A wrestler's pick may have been another team's.
    picked = {place.wrestler_id: place for place in drafted}
    columns = [
        {
            "team": team,
            "rows": [(place, picked.get(place.wrestler_id)) for place in team.memberships.all()],
            "to_come": [turn.number for turn in turns if turn.team == team],
            "is_mine": team.pk in mine,
            "may_lead": team.pk in mine or is_commissioner,
        }
        for team in teams
    ]
    return {
        "teams": columns,
        "was_drafted": draft is not None,
        "turn": turn,
        "turns_ahead": turns[1 : 1 + TURNS_SHOWN_AHEAD],
        "is_my_turn": turn is not None and turn.team.pk in mine,
        "may_pick": turn is not None and (is_commissioner or turn.team.pk in mine),
        "last": drafted[-1] if draft and drafted else None,
        "undoable": undoable if draft else None,
        "is_unsettled": is_unsettled,
        "in_doubt": draft is not None and captains_in_doubt(draft),
    }
