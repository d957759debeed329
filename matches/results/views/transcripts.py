"""Reading matches."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from league.home.cache import cached_page
from legion.core.colours import told_apart
from legion.core.paging import page_of
from legion.engine import markup
from legion.engine import wrestler as engine
from legion.engine.bout_json import wrestler_from_json
from matches.exhibitions.actions import MOST_EXHIBITIONS_KEPT
from matches.results.models import Outcome
from matches.results.views.replay import Replay
from matches.shows.beside_the_card import billings_for
from matches.shows.billing import Card, card_with, cards_for
from matches.shows.dates import by_date
from matches.shows.models import Entrant, Match, Show
from matches.shows.progress import button_for
from matches.stories.exports.addresses import Site
from matches.stories.exports.document import Line, Paragraph
from matches.stories.views.copying import pasteable
from roster.wrestlers.models import Wrestler

LINES_TO_A_PAGE = 600
# Nothing in this needs escaping in any format.
VOIDED = "VOIDED: this roll was voided, and counts for nothing.\n\n"


@cached_page
def match_list(request: HttpRequest) -> HttpResponse:
    matches = Match.objects.visible_to(request.user)
    # Anyone can put any words in an exhibition, so only staff get a list of them.
    is_league = not (request.user.is_staff and request.GET.get("kind") == "exhibitions")
    if is_league:
        league = matches.filter(show__isnull=False).exclude(show__state=Show.State.DRAFT)
        newest = by_date("show__", latest_first=True)
        listed = league.select_related("show__season").order_by(*newest, "position", "pk")
    else:
        listed = matches.filter(show=None).order_by("-pk")
    page = page_of(request, listed, 24)
    context = {"page": page, "cards": cards_for(page, request.user), "is_league": is_league}
    return render(request, "results/list.html", context)


@cached_page
def match_page(request: HttpRequest, pk: int, number: int | None = None) -> HttpResponse:
    """The match as it stands or, with a `number`, one of its rolls for good."""
    viewer = request.user
    cards = cards_for(Match.objects.visible_to(viewer).filter(pk=pk), viewer)
    if not cards:
        raise Http404
    card, match, show = cards[0], cards[0].match, cards[0].match.show
    sees_the_works = show is None or show.is_published or viewer.is_staff
    # The match is read before its outcome, so a roll that lands in between shows as both.
    is_queued = match.queued_at is not None and card.outcome is None
    is_waiting = sees_the_works and number is None and is_queued
    if sees_the_works and request.headers.get("HX-Request"):
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()

    visible = Outcome.objects.visible_to(viewer).summaries().filter(match=match)
    outcomes = list(visible.prefetch_related("decided_by", "voided_by"))
    if number is not None:
        card = card_with(match, get_object_or_404(visible.rolls(number)))
    context: dict[str, Any] = {"card": card, "show": show, "is_waiting": is_waiting}
    context["belts"] = cards[0].belts
    warned_match, warnings = request.session.get("sheet_warnings", (None, []))
    if warned_match == pk:
        context["sheet_warnings"] = warnings
    if card.outcome and card.outcome.is_roll:
        context |= _replay_context(request, card, card.outcome)
        context |= _check_context(card.outcome, show)
    elif show:
        [billing] = billings_for(show, [card], viewer)
        context |= {"tape": _tape(card), "billing": billing}
        context["sealed"] = [billing] if billing.seals else []
    if show:
        context |= _league_context(request, show, card, outcomes)
    else:
        context["most_kept"] = MOST_EXHIBITIONS_KEPT
    return render(request, "results/match.html", context)


def _league_context(
    request: HttpRequest, show: Show, card: Card, outcomes: list[Outcome]
) -> dict[str, Any]:
    viewer, match = request.user, card.match
    ruled_out = [side for side in match.sides() if side[0].removed_by]
    if ruled_out and not (show.is_published or match.is_confided_to(viewer)):
        ruled_out = []
    is_plain_roll = len(outcomes) == 1 and outcomes[0].is_roll and not outcomes[0].voided_at
    running_order = list(show.matches.values_list("pk", flat=True))
    context: dict[str, Any] = {
        "is_main_event": len(running_order) > 1 and running_order[-1] == match.pk,
        "history": [] if is_plain_roll else [card_with(match, one) for one in reversed(outcomes)],
        "ruled_out": ruled_out,
    }
    if viewer.is_staff and show.season.finished_at is None:
        is_decided = any(outcome.voided_at is None for outcome in outcomes)
        needs_result = not (show.card_is_open or is_decided or match.queued_at)
        context["office"] = {
            "is_decided": is_decided,
            "is_unrolled": not outcomes and not match.queued_at,
            "step": button_for(match) if needs_result else None,
        }
    return context


@dataclass(frozen=True)
class Measure:
    """A line of the tale of the tape."""

    name: str
    colour: str
    wrestler: engine.Wrestler | Wrestler | None


def _tape(card: Card) -> list[Measure]:
    """As locked or, until then, as the wrestlers stand today."""
    colours = {e.pk: corner.colour for corner in card.corners for e in corner.entrants}
    return [
        Measure(e.name, colours[e.pk], wrestler_from_json(e.sheet) if e.sheet else e.wrestler)
        for e in Entrant.objects.filter(pk__in=colours).select_related("wrestler")
    ]


def _replay_context(request: HttpRequest, card: Card, outcome: Outcome) -> dict[str, Any]:
    outcome.refresh_from_db(fields=["bout", "result"])  # in one query, rather than one each
    transcript = outcome.transcript
    page = page_of(request, transcript.lines, LINES_TO_A_PAGE)
    # By name, since a side that was ruled out is on the card but not in the bout.
    by_name = {e.name: corner.colour for corner in card.corners for e in corner.entrants}
    colours = told_apart([by_name[side[0].name] for side in transcript.bout.sides])
    replay = Replay(transcript, colours, page.start_index() - 1, page.end_index())
    return {
        "transcript": transcript,
        "page": page,
        "dice_before": sum(len(line.throws) for line in transcript.lines[: page.start_index() - 1]),
        "replay": replay,
        "chart": replay.chart(),
        "tape": [Measure(bar.wrestler.name, bar.colour, bar.wrestler) for bar in replay.bars],
    }


def _check_context(outcome: Outcome, show: Show | None) -> dict[str, Any]:
    proof, published_at = outcome.proof(), show.published_at if show else None
    context: dict[str, Any] = {
        "codes": proof,
        "file_name": outcome.file_name,
        "follows_a_void": outcome.follows_a_void(),
        "was_rolled_in_private": published_at is None or outcome.created_at < published_at,
    }
    if proof and proof["words"] is not None:
        words = zip(outcome.transcript.bout.wrestlers, proof["words"], strict=True)
        context |= {"proof": proof, "words": [(w.name, word) for w, word in words if word]}
    return context


@require_safe
def match_export(
    request: HttpRequest, pk: int, style: str, number: int | None = None
) -> HttpResponse:
    if style not in markup.FORMATS:
        raise Http404
    outcome = get_object_or_404(Outcome.objects.visible_to(request.user).rolls(number), match=pk)
    warning = VOIDED if outcome.voided_at else ""
    text = warning + markup.render(outcome.transcript, style)
    if style == "text":
        return HttpResponse(text, content_type="text/plain; charset=utf-8")
    lines = [Line(words, is_bold=is_bold) for words, is_bold in markup.lines_of(outcome.transcript)]
    document = [Paragraph([Line(warning)]), Paragraph(lines)]
    return pasteable(request, Site.reached_by(request), document, style, whole=text)
