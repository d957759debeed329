"""Reading matches."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from legion.core.pages.paging import page_of
from legion.engine import markup
from matches.models import Match, Outcome
from matches.pages.cards import Card, cards_for
from matches.pages.replay import Replay

LINES_TO_A_PAGE = 600


@require_safe
def match_list(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Match.objects.visible_to(request.user).order_by("-pk"), 24)
    context = {"page": page, "cards": cards_for(page, request.user)}
    return render(request, "matches/list.html", context)


@require_safe
def match_page(request: HttpRequest, pk: int) -> HttpResponse:
    cards = cards_for(Match.objects.visible_to(request.user).filter(pk=pk), request.user)
    if not cards:
        raise Http404
    card = cards[0]
    is_waiting = card.outcome is None and not card.match.failure
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    context: dict[str, Any] = {"card": card, "is_waiting": is_waiting}
    warned_match, warnings = request.session.get("sheet_warnings", (None, []))
    if warned_match == pk:
        context["sheet_warnings"] = warnings
    if card.outcome:
        context |= _replay_context(request, card, card.outcome)
    return render(request, "matches/match.html", context)


def _replay_context(request: HttpRequest, card: Card, outcome: Outcome) -> dict[str, Any]:
    transcript = outcome.transcript
    page = page_of(request, transcript.lines, LINES_TO_A_PAGE)
    colours = [corner.colour for corner in card.corners]
    replay = Replay(transcript, colours, page.start_index() - 1, page.end_index())
    return {"transcript": transcript, "page": page, "replay": replay, "chart": replay.chart()}


@require_safe
def match_export(request: HttpRequest, pk: int, style: str) -> HttpResponse:
    if style not in markup.FORMATS:
        raise Http404
    outcome = get_object_or_404(Outcome.objects.visible_to(request.user).live(), match=pk)
    text = markup.render(outcome.transcript, style)
    return HttpResponse(text, content_type="text/plain; charset=utf-8")
