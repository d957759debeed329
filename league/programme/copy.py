"""A whole show, as a document to be posted elsewhere."""

from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Q

from league.awards.ropes import ropes_of
from league.awards.weekly import weekly_award_context
from league.programme.parts import Part, parts_of, record_of
from legion.core.clock import in_words
from matches.shows.beside_the_card import Billing
from matches.shows.billing import Card
from matches.shows.models import Show
from matches.stories.exports.addresses import Site
from matches.stories.exports.blocks import (
    billing_lines,
    dotted,
    graphic,
    masthead,
    owned_up,
    result_lines,
)
from matches.stories.exports.document import (
    Block,
    Bullets,
    Heading,
    Line,
    Paragraph,
    Section,
    Spoiler,
    Writing,
)
from matches.stories.exports.unspoilt import byline_of
from matches.stories.models import MatchPromo, Piece
from matches.stories.templatetags.promos import promos_for
from roster.accounts.models import Viewer


def copy_of(site: Site, show: Show, viewer: Viewer) -> list[Block]:
    parts, promos = parts_of(show, Piece.objects.ready(), viewer), promos_for(show)
    return [
        *masthead(site, show),
        *(Section(list(_part(site, show, part, promos))) for part in parts),
        _headed("The honours of the night", _honours(show)),
        _headed("Weekly Writer's Award", _award(site, show, viewer)),
        _headed("On the record", _record(site, show, viewer)),
        _headed("Fair dice", _dice(show, [part.billing for part in parts if part.billing])),
        Paragraph([Line("The show on the site", site.link_to(show.get_absolute_url()))]),
    ]


def _headed(heading: str, blocks: Iterator[Block]) -> Section:
    listed = list(blocks)
    return Section([Heading(heading), Spoiler(listed)] if listed else [])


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
        yield from graphic(site, card.match)
        yield Paragraph(list(billing_lines(card, part.is_main_event)))
        yield Spoiler([*_build_up(site, promos[card.match.pk]), *_telling(site, show, part, card)])
    elif piece:
        cast = ", ".join(map(str, piece.characters.all()))
        about = Paragraph([dotted(piece.get_kind_display(), cast), Line(byline_of(piece))])
        yield Spoiler([Heading(str(piece)), about, Writing(piece.body)])


def _telling(site: Site, show: Show, part: Part, card: Card) -> Iterator[Block]:
    if piece := part.piece:
        yield Paragraph([Line(piece.title, is_bold=True), Line(byline_of(piece))])
        yield Writing(piece.body)
    elif part.recap:
        yield from (Paragraph([Line(text)]) for text in (part.RECAP_LABEL, *part.recap))
    for entry in part.entries:
        yield Section([Paragraph([Line(str(entry), is_bold=True)]), Writing(entry.text)])
    if part.more_entries and not show.is_published:
        yield Paragraph([Line(f"Entries that are still sealed: {part.more_entries}.")])
    yield Paragraph([Line(part.correction), *result_lines(site, card)])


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
        own_interest = owned_up(decision is not None and decision.own_interest)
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
        deed = f"{entry.actor or 'The site'} {entry.summary}{owned_up(entry.own_interest)}"
        why = f"Why: {entry.reason}".splitlines() if entry.reason else []
        yield Paragraph([dotted(deed, in_words(entry.at, site.league.zone)), *map(Line, why)])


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
