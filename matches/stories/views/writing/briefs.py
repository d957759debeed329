"""The writer's brief, and choosing who writes."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from league.standings.rivalries import Rivalry, rivalries
from legion.core.forms import press, refusals_flashed
from matches.shows.billing import cards_for
from matches.shows.finding import league_match
from matches.shows.models import Entrant
from matches.stories import writers as actions
from matches.stories.finding import last_meetings
from matches.stories.models import Piece
from matches.stories.outline import arena_moments, turning_points
from matches.stories.writing import start_piece
from roster.accounts.decorators import HandlerRequest, handlers_only, staff_only
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler

MOST_WITH_RECORDS = 8


@require_safe
@handlers_only
def brief(request: HandlerRequest, pk: int) -> HttpResponse:
    viewer, match = request.user, league_match(request.user, pk)
    actions.require_brief_reader(viewer, match)
    writers, handlers = list(match.writers.in_public()), list(actions.handlers_in(match))
    [card] = cards_for([match], viewer)
    places = match.entrants.select_related("wrestler")
    cast = list(places.defer("sheet", "word", "wrestler__strategy"))
    roll = card.outcome if card.outcome and card.outcome.is_roll else None
    was_won = roll is not None and roll.transcript.result.winner is not None
    context = {
        "match": match,
        "show": match.show,
        "card": card,
        "cast": cast,
        "writers": writers,
        "is_writer": viewer in writers,
        "why_not_claim": actions.why_not_claim(viewer, match),
        "could_join": [one for one in handlers if one not in writers] if viewer in writers else [],
        "story": Piece.objects.visible_to(viewer).filter(match=match).defer("body").first(),
        "records": records_of(cast, viewer),
        "meetings": last_meetings(match, cast),
        # With more than two in the ring, the result alone doesn't say who was beaten.
        "last_fall": roll.transcript.result.falls[-1] if roll and was_won and cast[2:] else None,
        "turning_points": turning_points(roll.transcript, match.worded_finish(roll.by))
        if roll
        else [],
        "arena_moments": arena_moments(roll.transcript) if roll else [],
    }
    return render(request, "stories/writing/brief.html", context)


def records_of(cast: Sequence[Entrant], viewer: Handler) -> list[tuple[Wrestler, Rivalry]]:
    """Each pair of opponents once. In a crowd, only the pairs with the viewer's own wrestlers."""
    sides = {place.wrestler: place.side for place in cast if place.wrestler}
    is_crowd = len(sides) > MOST_WITH_RECORDS
    chosen = [one for one in sides if not is_crowd or one.handler_id == viewer.pk]
    return [
        (wrestler, rivalry)
        for at, wrestler in enumerate(chosen[:MOST_WITH_RECORDS])
        for rivalry in rivalries(wrestler)
        if sides.get(rivalry.opponent, sides[wrestler]) != sides[wrestler]
        and rivalry.opponent not in chosen[:at]
    ]


@require_POST
@handlers_only
def claim(request: HandlerRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
    with refusals_flashed(request):
        actions.claim_match(actor=request.user, match=match)
        messages.success(request, "The match is yours to write.")
        return redirect("brief", pk)
    return redirect(match)


@require_POST
@handlers_only
def give_up(request: HandlerRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
    return press(
        request,
        lambda: actions.give_up(actor=request.user, match=match),
        back=match.get_absolute_url(),
        done="You aren't writing this match now. Any draft stays, for its next writer.",
    )


@require_POST
@handlers_only
def bring_in(request: HandlerRequest, pk: int, handler_pk: int) -> HttpResponse:
    match, co_writer = league_match(request.user, pk), get_object_or_404(Handler, pk=handler_pk)
    return press(
        request,
        lambda: actions.bring_in(actor=request.user, match=match, co_writer=co_writer),
        back=reverse("brief", args=[pk]),
        done=f"{co_writer} is writing it with you.",
    )


@require_POST
@handlers_only
def write(request: HandlerRequest, pk: int) -> HttpResponse:
    with refusals_flashed(request):
        story = start_piece(actor=request.user, match=league_match(request.user, pk))
        return redirect("piece-edit", story.pk)
    return redirect("brief", pk)


@require_safe
@staff_only
def assign(request: HandlerRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
    return redirect(reverse("show-writers", args=[match.show_id], fragment=f"match-{pk}"))
