"""What a search finds, of every kind, in one order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from league.entries.searching import WRITTEN_ENTRIES
from legion.engine.phrases import join_names
from matches.shows.models import Entrant
from matches.stories.folding import Marked, fold, marked, one_line, snippet
from matches.stories.models import Piece
from matches.stories.search import PIECES, has_all
from matches.stories.timeline import billed, pieces_out
from matches.stories.views.filters import Filters
from matches.titles.models import Belt, PastReign
from roster.accounts.models import Handler

_BIO = ("nicknames", "hometown", "style", "finisher", "manager")


@dataclass(frozen=True)
class Hit:
    source: str
    pk: int
    at: datetime
    is_named: bool
    """Its name or title alone has every word."""
    label: str = ""
    title: str = ""
    url: str = ""
    text: str = ""
    former_names: Sequence[str] = ()


@dataclass(frozen=True)
class Result:
    hit: Hit
    title: Marked
    snippet: Marked


def hits_for(filters: Filters, terms: Sequence[str]) -> list[Hit]:
    """Those that are named for the words first, and then the latest."""
    hits = []
    for hit in _short_texts(filters):
        title = "\n".join(map(fold, [hit.title, *hit.former_names]))
        if has_all(f"{title}\n{fold(hit.text)}", terms):
            hits.append(replace(hit, is_named=has_all(title, terms)))
    for shelf, rows, time, bylined in (
        (PIECES, filters.pieces(), "out_at", _bylined(terms)),
        (WRITTEN_ENTRIES, filters.written_entries(), "show__published_at", {}),
    ):
        found = shelf.find(rows, terms, bylined)
        times = rows.values_list("pk", time)
        hits += [Hit(shelf.source, pk, at, found[pk]) for pk, at in times if pk in found]
    hits.sort(key=lambda hit: (hit.at, hit.source, hit.pk), reverse=True)
    return sorted(hits, key=lambda hit: (not hit.is_named, hit.is_named and not hit.url))


def _bylined(terms: Sequence[str]) -> dict[str, QuerySet[Any]]:
    """By the names that published pieces carry. A page carries none."""
    signed = Piece.objects.published().exclude(kind=Piece.Kind.PAGE)
    bylines = Piece.authors.through.objects.filter(piece__in=signed)
    authors = Handler.objects.filter(pk__in=bylines.values("handler"))
    names = {pk: fold(name) for pk, name in authors.values_list("pk", "username")}
    return {
        term: bylines.filter(handler__in=called).values_list("piece", flat=True)
        for term in terms
        if (called := [pk for pk, name in names.items() if term in name])
    }


def _belts() -> Iterator[Hit]:
    off_roster: dict[int, list[str]] = defaultdict(list)
    for pk, names in PastReign.objects.values_list("belt", "off_roster"):
        off_roster[pk] += names
    for belt in Belt.objects.all():
        past = ", ".join(dict.fromkeys(off_roster[belt.pk]))
        label, url = f"{belt.get_size_display()} championship", belt.get_absolute_url()
        text = past and f"Once held by {past}"
        yield Hit("belt", belt.pk, timezone.now(), False, label, belt.name, url, text)


def _short_texts(filters: Filters) -> Iterator[Hit]:
    """These are few and brief enough to fold on each search."""
    for one in filters.wrestlers().only("name", "kind", "debut_at", "former_names", *_BIO):
        formers = one.former_names
        was = formers and f"Formerly {join_names(formers[::-1])}"
        bio = one_line(" · ".join(filter(None, [was, *(getattr(one, field) for field in _BIO)])))
        label, url = one.get_kind_display(), one.get_absolute_url()
        yield Hit("wrestler", one.pk, one.debut_at, False, label, one.name, url, bio, formers)
    if filters == Filters():
        yield from _belts()
    for feud in filters.feuds():
        text, url = one_line(feud.synopsis), feud.get_absolute_url()
        yield Hit("feud", feud.pk, feud.started_at, False, "Feud", feud.name, url, text)
    for stable in filters.stables().prefetch_related("former_names"):
        assert stable.formed_at
        text = " · ".join(f"Formerly {old.name}" for old in stable.former_names.all())
        label, url = stable.get_kind_display(), stable.get_absolute_url()
        yield Hit("stable", stable.pk, stable.formed_at, False, label, stable.name, url, text)
    if filters.kind:
        return
    cards: dict[int, dict[str, None]] = defaultdict(dict)
    entrants = Entrant.objects.filter(match__show__in=filters.shows().values("pk"))
    billing = entrants.values_list("match__show", "billed_as", "name", "match__stipulation")
    for show_id, *words in billing.order_by("match__position", "side", "place"):
        cards[show_id].update(dict.fromkeys(filter(None, words)))
    for show in filters.shows():
        if at := show.published_at:
            label, text = f"Show · {show.season}", " · ".join(cards[show.pk])
            yield Hit("show", show.pk, at, False, label, str(show), show.get_absolute_url(), text)


def results_for(hits: Sequence[Hit], terms: Sequence[str]) -> list[Result]:
    """For one page of hits: only now is long writing read."""
    by_key = {(hit.source, hit.pk): hit for hit in hits}
    ids = [hit.pk for hit in hits if hit.source == PIECES.source]
    texts = PIECES.texts(ids)
    for piece in billed(pieces_out().filter(pk__in=ids)):
        key = (PIECES.source, piece.pk)
        by = "" if piece.is_page else f"By {piece.byline}"
        by_key[key] = replace(
            by_key[key],
            label=" · ".join(map(str, filter(None, [piece.get_kind_display(), piece.show, by]))),
            title=piece.title or str(piece.match or piece),
            url=piece.get_absolute_url(),
            text=texts.get(piece.pk, ""),
        )
    ids = [hit.pk for hit in hits if hit.source == WRITTEN_ENTRIES.source]
    texts = WRITTEN_ENTRIES.texts(ids)
    entries = WRITTEN_ENTRIES.published().filter(pk__in=ids).defer("text")
    places = Entrant.objects.filter(match__is_written=True, match__show__in=entries.values("show"))
    written = places.values_list("match__show", "wrestler", "match")
    match_of = {(show, wrestler): match for show, wrestler, match in written}
    for entry in entries.select_related("wrestler", "show__season"):
        assert entry.show
        key = (WRITTEN_ENTRIES.source, entry.pk)
        match = match_of.get((entry.show_id, entry.wrestler_id))
        by_key[key] = replace(
            by_key[key],
            label=f"Entry · {entry.show.season} · {entry.show}",
            title=str(entry),
            url=reverse("entries", args=[match]) if match else entry.show.get_absolute_url(),
            text=texts.get(entry.pk, ""),
        )
    return [
        Result(hit, marked(hit.title, terms), snippet(hit.text, terms))
        for hit in by_key.values()
        if hit.url
    ]
