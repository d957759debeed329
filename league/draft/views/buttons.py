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
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.teams.actions import require_captain
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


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
