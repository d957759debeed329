"""What leaves the site: text to paste into a forum, and feeds, which are the same for everyone."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import conditional_page, require_safe

from league.awards.ropes import ropes_of
from league.awards.views import weekly_award_context
from legion.core.clock import in_words
from legion.core.refusals import TooOften
from matches.shows.beside_the_card import Billing
from matches.shows.billing import Card, cards_for
from matches.shows.finding import show_at
from matches.shows.models import Match, Show
from matches.stories.exports.addresses import Site
from matches.stories.exports.atom import atom_feed
from matches.stories.exports.deadlines import deadline_calendar
from matches.stories.exports.document import (
    Block,
    Bullets,
    Heading,
    Line,
    Paragraph,
    Picture,
    Section,
    Writing,
)
from matches.stories.exports.unspoilt import byline_of
from matches.stories.finding import readable
from matches.stories.models import MatchPromo, Piece
from matches.stories.previewing import spend_preview
from matches.stories.templatetags.promos import promos_for
from matches.stories.templatetags.stories import part_of
from matches.stories.views.copying import pasteable
from matches.stories.views.programme import Part, parts_of, record_of
from matches.stories.views.writing.pieces import reading_of
from roster.accounts.models import Handler, Viewer


@require_safe
def card_export(request: HttpRequest, pk: int, style: str) -> HttpResponse:
    show, viewer = show_at(pk), request.user
    if show.state == Show.State.DRAFT and not viewer.is_staff:
        raise Http404
    site = Site.reached_by(request)
    cards = cards_for(Match.objects.visible_to(viewer).filter(show=show), viewer)
    document = _masthead(site, show)
    for card in cards:
        is_main_event = len(cards) > 1 and card is cards[-1]
        document.append(Paragraph([Line(card.title, is_bold=True), *_billing(card, is_main_event)]))
    link = Line("The card on the site", site.link_to(show.get_absolute_url()))
    document.append(Paragraph([*_times(site, show), link]))
    return pasteable(request, site, document, style)


@require_safe
def show_export(request: HttpRequest, pk: int, style: str) -> HttpResponse:
    show, viewer = show_at(pk), request.user
    if not (show.is_published or viewer.is_staff):
        raise Http404
    site = Site.reached_by(request)
    parts, promos = parts_of(show, Piece.objects.ready(), viewer), promos_for(show)
    document = [
        *_masthead(site, show),
        *(Section(list(_part(site, show, part, promos))) for part in parts),
        _headed("The honours of the night", _honours(show)),
        _headed("Weekly Writer's Award", _award(site, show, viewer)),
        _headed("On the record", _record(site, show, viewer)),
        _headed("Fair dice", _dice(show, [part.billing for part in parts if part.billing])),
        Paragraph([Line("The show on the site", site.link_to(show.get_absolute_url()))]),
    ]
    return pasteable(request, site, document, style)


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
        _dotted(piece.get_kind_display(), str(piece.show or "")),
        _dotted(byline, dated),
        Line(cast and f"Featuring {cast}"),
        *(Line(f"Part of {feud}", site.link_to(feud.get_absolute_url())) for feud in feuds),
    ]
    document: list[Block] = [
        Heading(page["name"], is_title=True),
        Paragraph(about),
        *(_graphic(site, page["card"].match) if page["card"] else []),
        Writing(page["text"]),
    ]
    if card := page["card"]:
        note = (
            "The result has been corrected since this story was handed in, "
            "so the story may tell it differently."
        )
        notes = [Line(note)] if page["is_overtaken"] else []
        document.append(
            Paragraph([_dotted(card.title, card.billing), *notes, *_result(site, card)])
        )
    link = Line("Read it on the site", site.link_to(piece.get_absolute_url()))
    return pasteable(request, site, [*document, Paragraph([link])], style)


def _dotted(*texts: str) -> Line:
    return Line(" · ".join(filter(None, texts)))


def _headed(heading: str, blocks: Iterator[Block]) -> Section:
    listed = list(blocks)
    return Section([Heading(heading), *listed] if listed else [])


def _owned_up(is_own_interest: bool) -> str:
    return " (own interest)" if is_own_interest else ""


def _drawn(site: Site, show: Show | None, route: str, pk: int, alt: str) -> list[Block]:
    """Only where a forum's readers could load it."""
    if not (site.league.address and show) or show.state == Show.State.DRAFT:
        return []
    return [Picture(site.link_to(reverse(route, args=[pk])), alt)]


def _graphic(site: Site, match: Match) -> list[Block]:
    return _drawn(site, match.show, "match-graphic", match.pk, "The match graphic")


def _masthead(site: Site, show: Show) -> list[Block]:
    kind = show.get_kind_display() if show.title else ""
    week = f"Week {show.week}" if show.title and show.week else ""
    about = _dotted(str(site.league), str(show.season), week, kind)
    stakes = Line("" if show.week else "No points are at stake.")
    poster = _drawn(site, show, "show-poster", show.pk, "The poster")
    lines = [Line(show.when_and_where), Line(show.blurb), about, stakes]
    return [Heading(str(show), is_title=True), Paragraph(lines), *poster]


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


def _billing(card: Card, is_main_event: bool) -> Iterator[Line]:
    yield _dotted("Main event" * is_main_event, card.billing)
    if card.terms:
        yield Line(card.terms.summary)
    teams = [" & ".join(map(str, corner.teams)) for corner in card.corners]
    names = [corner.name_in_full for corner in card.corners]
    if " vs. ".join(corner.name for corner in card.corners) != card.title:
        # The title of a crowded match names nobody.
        sides = zip(names, teams, strict=True)
        yield Line(", ".join(f"{name} ({team})" if team else name for name, team in sides))
    else:
        if any(corner.billed_as for corner in card.corners):
            yield Line(" vs. ".join(names))
        if any(teams):
            yield Line(" vs. ".join(team or "No team" for team in teams))
    for corner in card.corners:
        yield from (Line(f"{one} is on loan.") for one in corner.entrants if one.on_loan)
        yield from (Line(f"{corner.name}: enters with {one.the_name}.") for one in corner.belts)


def _result(site: Site, card: Card) -> Iterator[Line]:
    outcome = card.outcome
    own_interest = _owned_up(outcome is not None and outcome.own_interest)
    yield Line(f"Official result: {card.official_result}{own_interest}", is_bold=True)
    for belt in (one.belt for one in card.belts if one.crowns):
        winners = next(corner for corner in card.corners if corner.won)
        yield Line(f"New champion{pluralize(winners.entrants)}: {winners.name} ({belt})")
    yield from map(Line, outcome.reason.splitlines() if outcome else ())
    more = "The transcript" if outcome and outcome.is_roll else "The match's record"
    yield Line(more, site.link_to(card.match.get_absolute_url()))


def _build_up(site: Site, promos: Sequence[MatchPromo]) -> Iterator[Block]:
    if promos:
        yield Paragraph([Line("The build-up", is_bold=True)])
        yield Bullets(
            [
                Line(f"{one.speaker}: {one.piece}", site.link_to(one.piece.get_absolute_url()))
                for one in promos
            ]
        )


def _part(
    site: Site, show: Show, part: Part, promos: Mapping[int, Sequence[MatchPromo]]
) -> Iterator[Block]:
    piece = part.piece
    if part.billing:
        card = part.billing.card
        yield Heading(card.title)
        yield from _graphic(site, card.match)
        yield Paragraph(list(_billing(card, part.is_main_event)))
        yield from _build_up(site, promos[card.match.pk])
        if piece:
            yield Paragraph([Line(piece.title, is_bold=True), Line(byline_of(piece))])
            yield Writing(piece.body)
        elif part.recap:
            yield from (Paragraph([Line(text)]) for text in (part.RECAP_LABEL, *part.recap))
        for entry in part.entries:
            yield Section([Paragraph([Line(str(entry), is_bold=True)]), Writing(entry.text)])
        if part.more_entries and not show.is_published:
            yield Paragraph([Line(f"Entries that are still sealed: {part.more_entries}.")])
        yield Paragraph([Line(part.correction), *_result(site, card)])
    elif piece:
        cast = ", ".join(map(str, piece.characters.all()))
        yield Heading(str(piece))
        yield Paragraph([_dotted(piece.get_kind_display(), cast), Line(byline_of(piece))])
        yield Writing(piece.body)


def _honours(show: Show) -> Iterator[Block]:
    for rope in ropes_of(show):
        holder = Line(f"{rope.get_place_display()}: {rope.score.entrant}", is_bold=True)
        yield Paragraph([holder, Line(rope.citation)])


def _award(site: Site, show: Show, viewer: Viewer) -> Iterator[Block]:
    """Nothing while it is merely still to be given, since a post isn't kept up to date."""
    if not (award := weekly_award_context(show, viewer)["weekly_award"]):
        return
    entry, decision, vote = award["entry"], award["decision"], award["vote"]
    if entry:
        own_interest = _owned_up(decision is not None and decision.own_interest)
        yield Paragraph([Line(f"{entry.wrestler} takes it, and {entry.hp} HP.{own_interest}")])
    elif vote and not vote.is_counted:
        closes = in_words(vote.closes_at, site.league.zone)
        ballot = f"Handlers choose it by secret ballot, until {closes}."
        yield Paragraph([Line(f"{ballot} It is worth {award['hp']} HP.")])
    elif (decision and decision.is_withheld) or show.season.finished_at:
        yield Paragraph([Line("Not given this week.")])
    if vote:
        words = "How the handlers voted" if vote.is_counted else "Go to the vote"
        yield Paragraph([Line(words, site.link_to(vote.get_absolute_url()))])


def _record(site: Site, show: Show, viewer: Viewer) -> Iterator[Block]:
    """Whatever staff had to account for: not that the show was booked, locked and rolled."""
    for entry in record_of(show, viewer).filter(~Q(reason="") | Q(own_interest=True)).reverse():
        deed = f"{entry.actor or 'The site'} {entry.summary}{_owned_up(entry.own_interest)}"
        why = f"Why: {entry.reason}".splitlines() if entry.reason else []
        yield Paragraph([_dotted(deed, in_words(entry.at, site.league.zone)), *map(Line, why)])


def _dice(show: Show, billings: Sequence[Billing]) -> Iterator[Block]:
    if show.booking_seed:
        yield Paragraph([Line(f"The dice drew this card from seed {show.booking_seed}.")])
    for billing in billings:
        lines = []
        for number, seal in enumerate(billing.seals):
            lines.append(Line(f"Commitment{', for fresh dice' * bool(number)}: {seal.commitment}"))
            if code := seal.posted_code or seal.lock_code:
                lines.append(Line(f"Lock code: {code}"))
        if lines:
            yield Paragraph([Line(billing.card.title), *lines])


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
