"""The Atom feed. It is built for nobody in particular, so it can't break the embargo."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import nh3
from django.db.models import Prefetch, QuerySet
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html, format_html_join
from django.utils.xmlutils import SimplerXMLGenerator

from matches.shows.models import Show
from matches.stories import prose
from matches.stories.exports.addresses import Site
from matches.stories.exports.unspoilt import (
    announced_matches,
    byline_of,
    described,
    may_spoil,
    printable,
    title_of,
)
from matches.stories.models import Piece
from matches.stories.timeline import picked, pieces_out

MOST_ENTRIES = 40
LONGEST_IN_FULL = 20_000
SUMMARY_LENGTH = 300


@dataclass(frozen=True)
class Entry:
    key: str
    title: str
    path: str
    published: datetime
    updated: datetime
    summary: str
    html: str = ""
    piece: Piece | None = None
    """Its writing is rendered only if the entry is new enough to be in the feed."""


class _Feed(Atom1Feed):
    def add_item_elements(self, handler: SimplerXMLGenerator, item: dict[str, Any]) -> None:
        super().add_item_elements(handler, item)
        handler.addQuickElement("summary", item["summary"])
        handler.addQuickElement("content", item["content"], {"type": "html"})

    def latest_post_date(self) -> datetime:
        # Django dates an empty feed by the clock, which would make it new on every visit.
        return super().latest_post_date() if self.items else self.feed["founded_at"]


def atom_feed(site: Site) -> str:
    name = printable(site.league.name)
    feed = _Feed(
        title=name,
        link=site.link_to("/"),
        description="",
        subtitle="Cards, shows, news and stories",
        language="en",
        author_name=name,
        feed_url=site.link_to(reverse("feed")),
        feed_guid=site.lasting_id("feed").urn,
        founded_at=site.founded_at,
    )
    # The sort is stable, so a show leads the pieces that came out with it.
    entries = sorted([*_shows(), *_cards(), *_pieces()], key=lambda e: e.published, reverse=True)
    for entry in entries[:MOST_ENTRIES]:
        link = site.link_to(entry.path)
        html = _writing(entry.piece) if entry.piece else entry.html
        feed.add_item(
            title=printable(entry.title),
            link=link,
            description=None,  # type: ignore[arg-type]
            unique_id=site.lasting_id(entry.key).urn,
            pubdate=entry.published,
            updateddate=entry.updated,
            summary=printable(entry.summary),
            content=printable(_portable(html, link)),
        )
    return feed.writeString("utf-8")


def _portable(html: str, link: str) -> str:
    attributes = {**nh3.ALLOWED_ATTRIBUTES, "img": {"src", "alt", "referrerpolicy"}}
    return nh3.clean(html, attributes=attributes, url_relative=("rewrite_with_base", link))


def _latest_shows(field: str) -> QuerySet[Show]:
    shows = Show.objects.exclude(state=Show.State.DRAFT).exclude(**{field: None})
    shows = shows.select_related("season").order_by(f"-{field}", "-pk")
    return shows.prefetch_related(Prefetch("matches", announced_matches()))[:MOST_ENTRIES]


def _bill(show: Show) -> str:
    lines = ((match.name_in_full, match.get_type_display()) for match in show.matches.all())
    about = format_html_join(
        "", "<p>{}</p>", ([one] for one in (show.when_and_where, show.blurb) if one)
    )
    return format_html("{}<ol>{}</ol>", about, format_html_join("", "<li>{} ({})</li>", lines))


def _cards() -> Iterator[Entry]:
    for show in _latest_shows("announced_at"):
        if announced := show.announced_at:
            changed = max([announced, *(match.created_at for match in show.matches.all())])
            title, summary = f"The card for {show}", f"{show.season}: the card is set."
            path = show.get_absolute_url()
            yield Entry(f"card {show.pk}", title, path, announced, changed, summary, _bill(show))


def _shows() -> Iterator[Entry]:
    for show in _latest_shows("published_at"):
        if out := show.published_at:
            title, summary = f"{show} is out", f"{show.season}: read the show for the results."
            yield Entry(show.key, title, show.get_absolute_url(), out, out, summary, _bill(show))


def _pieces() -> Iterator[Entry]:
    # A piece comes out with its show, and what was done to it before then is nobody's business.
    for piece in described(picked(pieces_out().exclude(kind=Piece.Kind.PAGE)[:MOST_ENTRIES])):
        opening = "" if may_spoil(piece) else prose.excerpt(piece.body, SUMMARY_LENGTH)
        yield Entry(
            f"piece {piece.pk}",
            title_of(piece),
            piece.get_absolute_url(),
            piece.out_at,
            max(piece.out_at, piece.updated_at or piece.out_at),
            ". ".join(filter(None, [byline_of(piece), opening])),
            piece=piece,
        )


def _writing(piece: Piece) -> str:
    if len(piece.body) <= LONGEST_IN_FULL:
        return prose.to_html(piece.body)
    opening = prose.excerpt(piece.body, SUMMARY_LENGTH)
    return format_html(
        '<p>{}</p><p><a href="{}">Read on</a></p>', opening, piece.get_absolute_url()
    )
