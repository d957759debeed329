"""The draft board, and what its buttons do."""

from collections.abc import Callable
from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.draft import captains, picks
from league.draft.captains import shortlist
from league.draft.models import Draft
from league.draft.picks import best_placed_first, finish_draft, make_pick, start_draft, undo_pick
from league.draft.placing import captains_in_doubt, placing_of, standing_roll, survival_of
from league.draft.stages import Stage, first_announced_week, stage_of
from league.draft.turns import Turn, draft_of, turns_to_come
from legion.core.forms import ReasonForm, form_page, posted, press
from legion.core.numbers import whole_number
from legion.core.refusals import Refusal
from legion.core.versions import version_of
from roster.accounts.decorators import HandlerRequest, commissioner_only, handlers_only, staff_only
from roster.accounts.models import Handler
from roster.permissions import handles
from roster.seasons.models import Season
from roster.teams.actions import free_agents, require_captain
from roster.teams.models import Membership, Team
from roster.wrestlers.models import Wrestler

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


def _number_sent(text: str) -> int:
    if (number := whole_number(text)) is None:
        raise Refusal("That didn't come through whole. Try again from the board.")
    return number


def _press(
    request: HandlerRequest, pk: int, act: Callable[..., object], done: str, *numbers: str
) -> HttpResponse:
    """`act` is given the actor, the season, and the `numbers` that the button sent."""
    season = get_object_or_404(Season, pk=pk)

    def with_numbers() -> None:
        sent = {name: _number_sent(request.POST.get(name, "")) for name in numbers}
        act(actor=request.user, season=season, **sent)

    return press(request, with_numbers, back=reverse("draft", args=[pk]), done=done)


@require_POST
@staff_only
def name_captains(request: HandlerRequest, pk: int) -> HttpResponse:
    def act(actor: Handler, season: Season) -> None:
        seen = [_number_sent(text) for text in request.POST.getlist("captain")]
        captains.name_captains(actor=actor, season=season, seen=seen or None)

    return _press(request, pk, act, "The captains are named, and have their HP.")


@staff_only
def unname_captains(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: captains.unname_captains(actor=request.user, season=season, **data),
        kicker=season.name,
        title="Undo the captains",
        lead="The teams, their ranked lists and the captains' HP all go. The placing stays.",
        button="Undo the captains",
        back=reverse("draft", args=[pk]),
        done="There are no captains now.",
    )


@require_POST
@staff_only
def start(request: HandlerRequest, pk: int) -> HttpResponse:
    return _press(request, pk, start_draft, "The draft has started.")


@require_POST
@handlers_only
def pick(request: HandlerRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(Team, pk=pk)
    require_captain(request.user, team)

    def act(actor: Handler, season: Season, wrestler: int, number: int) -> None:
        chosen = Wrestler.objects.filter(pk=wrestler).first()
        if chosen is None:
            raise Refusal("That wrestler is no longer on the roster. Pick another.")
        make_pick(actor=actor, team=team, wrestler=chosen, number=number)

    return _press(request, team.season_id, act, f"The pick for {team} is in.", "wrestler", "number")


@require_POST
@commissioner_only
def pick_from_list(request: HandlerRequest, pk: int) -> HttpResponse:
    return _press(request, pk, picks.pick_from_list, "The pick is in.", "number")


@require_POST
@commissioner_only
def finish(request: HandlerRequest, pk: int) -> HttpResponse:
    return _press(request, pk, finish_draft, "Every pick has been made.")


@require_POST
@commissioner_only
def undo(request: HandlerRequest, pk: int) -> HttpResponse:
    return _press(
        request, pk, undo_pick, "The pick is undone, and that turn starts again.", "number"
    )
