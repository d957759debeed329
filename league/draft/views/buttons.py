"""What the draft board's buttons do."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.draft import captains, picks
from league.draft.picks import finish_draft, make_pick, start_draft, undo_pick
from legion.core.forms import ReasonForm, form_page, get_or_post, posted, press
from legion.core.numbers import whole_number
from legion.core.refusals import Refusal
from roster.accounts.decorators import HandlerRequest, commissioner_only, handlers_only, staff_only
from roster.seasons.models import Season
from roster.teams.actions import require_captain
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


def _number_sent(text: str) -> int:
    if (number := whole_number(text)) is None:
        raise Refusal("That didn't come through whole. Try again from the board.")
    return number


def _press(
    request: HandlerRequest, pk: int, act: Callable[[Season], object], done: str
) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    return press(request, lambda: act(season), back=reverse("draft", args=[pk]), done=done)


@require_POST
@staff_only
def name_captains(request: HandlerRequest, pk: int) -> HttpResponse:
    def act(season: Season) -> None:
        seen = [_number_sent(text) for text in request.POST.getlist("captain")]
        captains.name_captains(actor=request.user, season=season, seen=seen or None)

    return _press(request, pk, act, "The captains are named, and have their HP.")


@get_or_post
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
    def act(season: Season) -> None:
        start_draft(actor=request.user, season=season)

    return _press(request, pk, act, "The draft has started.")


@require_POST
@handlers_only
def pick(request: HandlerRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(Team, pk=pk)
    require_captain(request.user, team)

    def act(season: Season) -> None:
        chosen = Wrestler.objects.filter(pk=_number_sent(request.POST.get("wrestler", ""))).first()
        if chosen is None:
            raise Refusal("That wrestler is no longer on the roster. Pick another.")
        number = _number_sent(request.POST.get("number", ""))
        make_pick(actor=request.user, team=team, wrestler=chosen, number=number)

    return _press(request, team.season_id, act, f"The pick for {team} is in.")


@require_POST
@commissioner_only
def pick_from_list(request: HandlerRequest, pk: int) -> HttpResponse:
    def act(season: Season) -> None:
        number = _number_sent(request.POST.get("number", ""))
        picks.pick_from_list(actor=request.user, season=season, number=number)

    return _press(request, pk, act, "The pick is in.")


@require_POST
@commissioner_only
def finish(request: HandlerRequest, pk: int) -> HttpResponse:
    def act(season: Season) -> None:
        finish_draft(actor=request.user, season=season)

    return _press(request, pk, act, "Every pick has been made.")


@require_POST
@commissioner_only
def undo(request: HandlerRequest, pk: int) -> HttpResponse:
    def act(season: Season) -> None:
        number = _number_sent(request.POST.get("number", ""))
        undo_pick(actor=request.user, season=season, number=number)

    return _press(request, pk, act, "The pick is undone, and that turn starts again.")
