"""A show as it is read from top to bottom. Its page, its preview and its copies share it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from league.entries.actions import entries_by_match
from league.entries.models import WrittenEntry
from legion.core.models import LogEntry
from matches.shows.beside_the_card import Billing, billings_for
from matches.shows.billing import cards_for
from matches.shows.models import Show
from matches.stories.models import Piece
from matches.stories.recaps import LABEL, recaps_on_show
from matches.stories.running_order import running_order
from roster.accounts.models import Viewer

MOST_ENTRIES_SHOWN = 32


@dataclass(frozen=True)
class Part:
    key: str
    piece: Piece | None
    billing: Billing | None = None
    """None for a segment."""
    is_main_event: bool = False
    entries: Sequence[WrittenEntry] = ()
    more_entries: int = 0
    recap: Sequence[str] = ()
    """Paragraphs of plain text, for a rolled match with no story."""

    RECAP_LABEL = LABEL

    @property
    def correction(self) -> str:
        """Said after a story that tells of a result that no longer stands."""
        if self.billing and self.piece and self.piece.is_overtaken_by(self.billing.card.outcome):
            return (
                "The result was corrected after this story was written. "
                "The official result below is the one that counts."
            )
        return ""


def programme_of(request: HttpRequest, show: Show, pieces: QuerySet[Piece]) -> dict[str, Any]:
    """For shows/programme.html."""
    parts = parts_of(show, pieces, request.user, MOST_ENTRIES_SHOWN)
    return {"parts": parts, "results_shown": request.GET.get("results") == "shown"}


def record_of(show: Show, viewer: Viewer) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.visible_to(viewer).filter(link=show.get_absolute_url())
    return entries.select_related("actor")


def parts_of(
    show: Show, pieces: QuerySet[Piece], viewer: Viewer, most_entries: int | None = None
) -> list[Part]:
    on_show = pieces.filter(show=show).defer("draft").prefetch_related("authors", "characters")
    slots = running_order(show, on_show)
    matches = [slot.match for slot in slots if slot.match]
    billings = {b.card.match.pk: b for b in billings_for(show, cards_for(matches, viewer), viewer)}
    untold = [billings[slot.match.pk].card for slot in slots if slot.match and not slot.piece]
    recaps = recaps_on_show(untold)
    entered = entries_by_match(show)
    shown = [entry.pk for entries in entered.values() for entry in entries[:most_entries]]
    readable = WrittenEntry.objects.visible_to(viewer).select_related("wrestler").in_bulk(shown)
    parts = []
    for slot in slots:
        part = Part(slot.key, slot.piece)
        if match := slot.match:
            entries = [readable[entry.pk] for entry in entered[match.pk] if entry.pk in readable]
            part = replace(
                part,
                billing=billings[match.pk],
                is_main_event=len(matches) > 1 and match == matches[-1],
                entries=entries,
                recap=recaps.get(match.pk, ()),
                more_entries=len(entered[match.pk]) - len(entries),
            )
        parts.append(part)
    return parts
