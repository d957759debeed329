"""What leaves the site: text to paste into a forum, and feeds, which are the same for everyone."""

from collections.abc import Iterator
from datetime import datetime

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import conditional_page, require_safe

from legion.core.clock import in_words
from legion.core.refusals import TooOften
from matches.shows.billing import Card, cards_for
from matches.shows.finding import show_at
from matches.shows.models import Match, Show
from matches.stories.exports.addresses import Site
from matches.stories.exports.atom import atom_feed
from matches.stories.exports.deadlines import deadline_calendar
from matches.stories.exports.document import Block, Document, Heading, Line, Paragraph, Writing
from matches.stories.exports.styles import STYLES
from matches.stories.exports.unspoilt import byline_of
from matches.stories.models import Piece
from matches.stories.previewing import spend_preview
from matches.stories.running_order import running_order
from roster.accounts.models import Handler


def pasteable(site: Site, document: Document, style: str) -> HttpResponse:
    if style not in STYLES:
        raise Http404
    text = STYLES[style](site.address).write(document)
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


def _show_and_cards(request: HttpRequest, pk: int) -> tuple[Show, list[Card]]:
    show = show_at(pk)
    return show, cards_for(Match.objects.visible_to(request.user).filter(show=show), request.user)


@require_safe
def card_export(request: HttpRequest, pk: int, style: str) -> HttpResponse:
    show, cards = _show_and_cards(request, pk)
    is_public = show.state != Show.State.DRAFT
    if not (is_public or request.user.is_staff):
        raise Http404
    site = Site.reached_by(request)
    document = _masthead(site, show)
    for card in cards:
        lines = [Line(card.title, is_bold=True), *_billing(card, cards)]
        document.append(Paragraph(lines))
    link = Line("The card on the site", site.link_to(show.get_absolute_url()))
    document.append(Paragraph([*_times(site, show), link]))
    return pasteable(site, document, style)


@require_safe
def show_export(request: HttpRequest, pk: int, style: str) -> HttpResponse:
    show, cards = _show_and_cards(request, pk)
    if not (show.is_published or request.user.is_staff):
        raise Http404
    site = Site.reached_by(request)
    document = _masthead(site, show)
    pieces = show.pieces.ready().defer("draft")
    by_match = {card.match: card for card in cards}
    for slot in running_order(show, pieces.prefetch_related("authors")):
        if slot.match in by_match:
            document += _match(site, by_match[slot.match], cards, slot.piece)
        elif slot.piece:
            document += _segment(slot.piece)
    link = Line("The show on the site", site.link_to(show.get_absolute_url()))
    document.append(Paragraph([link]))
    return pasteable(site, document, style)


@require_safe
def piece_export(request: HttpRequest, pk: int, style: str) -> HttpResponse:
    viewer, site = request.user, Site.reached_by(request)
    piece = get_object_or_404(Piece.objects.visible_to(viewer).select_related("show"), pk=pk)
    if piece.handed_in_at is None and isinstance(viewer, Handler):
        try:
            spend_preview(viewer, piece.draft)
        except TooOften as limit:
            return HttpResponse(str(limit), content_type="text/plain; charset=utf-8", status=429)
        piece.title, piece.body = piece.draft_title, piece.draft
    cards = cards_for(Match.objects.visible_to(viewer).filter(pk=piece.match_id or 0), viewer)
    about = [*(card.title for card in cards), str(piece.show or ""), byline_of(piece)]
    document: list[Block] = [
        Heading(str(piece), is_title=True),
        Paragraph([Line(text) for text in about]),
        Writing(piece.body),
        *(_result(site, card) for card in cards),
        Paragraph([Line("Read it on the site", site.link_to(piece.get_absolute_url()))]),
    ]
    return pasteable(site, document, style)


def _masthead(site: Site, show: Show) -> list[Block]:
    league = Line(f"{site.league} · {show.season}")
    return [Heading(str(show), is_title=True), Paragraph([league])]


def _times(site: Site, show: Show) -> Iterator[Line]:
    """Those still to come, in the league's zone: a post has many readers."""
    times: dict[str, datetime | None] = {
        "Sheets lock": show.sheet_deadline if show.card_is_open else None,
        "Writing due": show.writing_deadline,
        "Show out": show.publish_at,
    }
    for words, instant in times.items():
        if instant and not show.is_published:
            yield Line(f"{words}: {in_words(instant, site.league.zone)}")


def _billing(card: Card, cards: list[Card]) -> Iterator[Line]:
    is_main_event = len(cards) > 1 and card.match == cards[-1].match
    yield Line(f"Main event · {card.billing}" if is_main_event else card.billing)
    if card.terms:
        yield Line(card.terms.summary)
    teams = [" & ".join(map(str, corner.teams)) for corner in card.corners]
    if " vs. ".join(corner.names for corner in card.corners) != card.title:
        # The title of a crowded match names nobody.
        sides = zip(card.corners, teams, strict=True)
        yield Line(", ".join(f"{c.names} ({team})" if team else c.names for c, team in sides))
    elif any(teams):
        yield Line(" vs. ".join(team or "No team" for team in teams))


def _result(site: Site, card: Card) -> Paragraph:
    if card.outcome is None:
        return Paragraph([Line("No official result yet.")])
    more = "The transcript" if card.outcome.is_roll else "How it was decided"
    link = Line(more, site.link_to(card.match.get_absolute_url()))
    return Paragraph([Line(f"Official result: {card.verdict}.", is_bold=True), link])


def _segment(piece: Piece) -> list[Block]:
    kind = piece.get_kind_display() if piece.title else ""
    about = " · ".join(filter(None, [kind, byline_of(piece)]))
    return [Heading(str(piece)), Paragraph([Line(about)]), Writing(piece.body)]


def _match(site: Site, card: Card, cards: list[Card], story: Piece | None) -> Iterator[Block]:
    yield Heading(card.title)
    yield Paragraph(list(_billing(card, cards)))
    if story:
        yield Paragraph([Line(story.title, is_bold=True), Line(byline_of(story))])
        yield Writing(story.body)
    yield _result(site, card)


@require_safe
@conditional_page
def feed(request: HttpRequest) -> HttpResponse:
    xml = atom_feed(Site.reached_by(request))
    return HttpResponse(xml, content_type="application/atom+xml; charset=utf-8")


@require_safe
@conditional_page
def calendar(request: HttpRequest) -> HttpResponse:
    events = deadline_calendar(Site.reached_by(request))
    return HttpResponse(events, content_type="text/calendar; charset=utf-8")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "stories/robots.txt", content_type="text/plain; charset=utf-8")
