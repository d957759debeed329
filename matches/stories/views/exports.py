"""What leaves the site: text to paste into a forum, and feeds, which are the same for everyone."""

from collections.abc import Iterator
from datetime import datetime

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import conditional_page, require_safe

from league.programme.copy import copy_of
from legion.core.clock import in_words
from legion.core.refusals import TooOften
from matches.shows.billing import cards_for
from matches.shows.finding import show_at
from matches.shows.models import Match, Show
from matches.stories.exports.addresses import Site
from matches.stories.exports.atom import atom_feed
from matches.stories.exports.blocks import billing_lines, dotted, graphic, masthead, result_lines
from matches.stories.exports.deadlines import deadline_calendar
from matches.stories.exports.document import (
    Block,
    Heading,
    Line,
    Paragraph,
    Writing,
)
from matches.stories.exports.unspoilt import byline_of
from matches.stories.finding import readable
from matches.stories.previewing import spend_preview
from matches.stories.templatetags.stories import part_of
from matches.stories.views.copying import pasteable
from matches.stories.views.writing.pieces import reading_of
from roster.accounts.models import Handler


@require_safe
def card_export(request: HttpRequest, pk: int, style: str) -> HttpResponse:
    show, viewer = show_at(pk), request.user
    if show.state == Show.State.DRAFT and not viewer.is_staff:
        raise Http404
    site = Site.reached_by(request)
    cards = cards_for(Match.objects.visible_to(viewer).filter(show=show), viewer)
    document = masthead(site, show)
    for card in cards:
        is_main_event = len(cards) > 1 and card is cards[-1]
        document.append(
            Paragraph([Line(card.title, is_bold=True), *billing_lines(card, is_main_event)])
        )
    link = Line("The card on the site", site.link_to(show.get_absolute_url()))
    document.append(Paragraph([*_times(site, show), link]))
    return pasteable(request, site, document, style)


@require_safe
def show_export(request: HttpRequest, pk: int, style: str) -> HttpResponse:
    show, viewer = show_at(pk), request.user
    if not (show.is_published or viewer.is_staff):
        raise Http404
    site = Site.reached_by(request)
    return pasteable(request, site, copy_of(site, show, viewer), style)


@require_safe
def piece_export(request: HttpRequest, pk: int, style: str) -> HttpResponse:
    viewer, site = request.user, Site.reached_by(request)
    piece = readable(viewer, pk)
    if piece.handed_in_at is None and isinstance(viewer, Handler):
        try:
            spend_preview(viewer, piece.draft)
        except TooOften as limit:
            return HttpResponse(str(limit), content_type="text/plain; charset=utf-8", status=429)
    page = reading_of(piece, viewer)
    byline = byline_of(piece) + " (posted by staff)" * piece.posted_by_staff
    is_dated = piece.handed_in_at and page["dated"]
    dated = in_words(page["dated"], site.league.zone) if is_dated else ""
    cast = ", ".join(map(str, page["characters"]))
    feuds = part_of(piece)["feuds"] if piece.is_public else []
    about = [
        dotted(piece.get_kind_display(), str(piece.show or "")),
        dotted(byline, dated),
        Line(cast and f"Featuring {cast}"),
        *(Line(f"Part of {feud}", site.link_to(feud.get_absolute_url())) for feud in feuds),
    ]
    document: list[Block] = [
        Heading(page["name"], is_title=True),
        Paragraph(about),
        *(graphic(site, page["card"].match) if page["card"] else []),
        Writing(page["text"]),
    ]
    if card := page["card"]:
        note = (
            "The result has been corrected since this story was handed in, "
            "so the story may tell it differently."
        )
        notes = [Line(note)] if page["is_overtaken"] else []
        document.append(
            Paragraph([dotted(card.title, card.billing), *notes, *result_lines(site, card)])
        )
    link = Line("Read it on the site", site.link_to(piece.get_absolute_url()))
    return pasteable(request, site, [*document, Paragraph([link])], style)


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
