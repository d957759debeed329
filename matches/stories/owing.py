"""Who still owes a show what, and reminding them. For staff only: it tells of drafts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.db.models import prefetch_related_objects
from django.urls import reverse
from django.utils import timezone

from legion.core.actions import action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.engine.phrases import count_of
from matches.shows.actions import undecided_matches
from matches.shows.models import Match, Show
from matches.stories.models.pieces import Caution, Piece
from matches.stories.running_order import Slot, running_order
from roster.accounts.models import Handler
from roster.teams.actions import require_staff_during

WARNING_AHEAD = timedelta(days=1)
MOST_MATCHES_NAMED = 20

_SENTENCES = {
    Caution.IS_EDITED: "Readers won't get the latest edits to {}, which aren't handed in.",
    Caution.IS_OVERTURNED: "An overturned result is still told in {}.",
    Caution.IS_WAITING: "Staff have yet to approve {}.",
    Caution.IS_HIDDEN: "Readers won't get {}, hidden with all that a writer wrote.",
}


class Standing(StrEnum):
    UNASSIGNED = "unassigned"
    NOT_STARTED = "not started"
    DRAFTED = "drafted"
    HANDED_IN = "handed in"
    BY_ENTRIES = "told by its entries"


@dataclass(frozen=True)
class Debt:
    slot: Slot
    writers: Sequence[Handler]

    @property
    def standing(self) -> Standing:
        match, piece = self.slot.match, self.slot.piece
        if piece and piece.handed_in_at:
            return Standing.HANDED_IN
        if piece and piece.version:
            return Standing.DRAFTED
        if self.writers:
            return Standing.NOT_STARTED
        return Standing.BY_ENTRIES if match and match.is_written else Standing.UNASSIGNED

    @property
    def is_owed(self) -> bool:
        return self.standing not in (Standing.HANDED_IN, Standing.BY_ENTRIES)

    @property
    def cautions(self) -> list[Caution]:
        return self.slot.piece.cautions if self.slot.piece else []

    @property
    def waits_for_writers(self) -> bool:
        is_behind = Caution.IS_EDITED in self.cautions or Caution.IS_OVERTURNED in self.cautions
        return (self.is_owed or is_behind) and Caution.IS_WAITING not in self.cautions


def debts_of(show: Show) -> list[Debt]:
    """One for each slot, in running order."""
    pieces = show.pieces.with_cautions().defer("body", "draft").prefetch_related("authors")
    slots = running_order(show, pieces)
    prefetch_related_objects([slot.match for slot in slots if slot.match], "writers")
    return [Debt(slot, _writers_of(slot)) for slot in slots]


def _writers_of(slot: Slot) -> list[Handler]:
    if slot.match:
        return list(slot.match.writers.all())
    return list(slot.piece.authors.all()) if slot.piece else []


def matches_without_story(show: Show) -> list[Match]:
    return [debt.slot.match for debt in debts_of(show) if debt.slot.match and debt.is_owed]


@action
def nudge(*, actor: Handler, show: Show, key: str) -> None:
    """Each writer hears of each debt once a day at most."""
    require_staff_during(actor, show.season)
    debt = next((debt for debt in debts_of(show) if debt.slot.key == key), None)
    if debt is None or not debt.waits_for_writers:
        raise Refusal("Nothing is owed for that any more.")
    if not debt.writers:
        raise Refusal("Nobody is writing that yet. Assign a writer first.")
    match = debt.slot.match
    if match and show.state == Show.State.DRAFT:
        raise Refusal(f"Announce {show} first: its writers can't see the card yet.")
    notify(
        debt.writers,
        f"{show} is waiting for your " + (f"story of {match}" if match else "segment"),
        link=reverse("brief", args=[match.pk]) if match else reverse("my-writing"),
        key=f"nudge {key} on {timezone.now().date()}",
        about=show.key,
    )


def warn_before_publishing() -> None:
    """For the sweep. Staff hear once about each show and time, if anything is missing."""
    now = timezone.now()
    soon = Show.objects.filter(publish_at__gt=now, publish_at__lte=now + WARNING_AHEAD)
    for show in soon.filter(season__finished_at=None).exclude(state=Show.State.PUBLISHED):
        gaps = {
            "No result yet, which will hold the show up": undecided_matches(show),
            "No story yet, so readers will get just the result": matches_without_story(show),
        }
        lines = [f"{gap}: {_named(matches)}." for gap, matches in gaps.items() if matches]
        lines += cautions_in_words(show.pieces.with_cautions().only("show"))
        if lines:
            notify(
                Handler.objects.staff(),
                f"{show} goes out within a day, and isn't finished",
                body="\n".join(lines),
                link=reverse("show-order", args=[show.pk]),
                key=f"{show.key} unfinished for {show.publish_at}",
            )


def _named(matches: list[Match]) -> str:
    more = len(matches) - MOST_MATCHES_NAMED
    names = "; ".join(map(str, matches[:MOST_MATCHES_NAMED]))
    return f"{names}; and {more} more" if more > 0 else names


def cautions_in_words(pieces: Iterable[Piece]) -> list[str]:
    """For rows from `with_cautions`."""
    counts = Counter(caution for piece in pieces for caution in piece.cautions)
    return [
        sentence.format(count_of(counts[caution], "piece"))
        for caution, sentence in _SENTENCES.items()
        if counts[caution]
    ]
