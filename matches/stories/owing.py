"""Who still owes a show what, and reminding them. For staff only: it tells of drafts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.db.models import QuerySet, prefetch_related_objects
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


def stories_awaited(show: Show) -> QuerySet[Match]:
    """Its matches whose story is neither handed in nor in staff's hands."""
    untold = show.matches.filter(story__handed_in_at=None, story__submission=None)
    return untold.exclude(story__taken_down_for__gt="").defer("bout")


@action
def nudge(*, actor: Handler, show: Show, key: str) -> None:
    """The writers of one slot."""
    require_staff_during(actor, show.season)
    debts = [debt for debt in debts_of(show) if debt.waits_for_writers]
    debt = next((debt for debt in debts if debt.slot.key == key), None)
    if debt is None:
        raise Refusal("Nothing is owed for that any more.")
    if not debt.writers:
        raise Refusal("Nobody is writing that yet. Assign a writer first.")
    if debt.slot.match and show.state == Show.State.DRAFT:
        raise Refusal(f"Announce {show} first: its writers can't see the card yet.")
    owed = by_writer(debts)
    _remind(show, {writer: owed[writer] for writer in debt.writers if writer in owed})


@action
def nudge_all(*, actor: Handler, show: Show) -> None:
    """Everyone who has something still to hand in."""
    require_staff_during(actor, show.season)
    if not (owed := by_writer(debt for debt in debts_of(show) if debt.is_owed)):
        raise Refusal(f"No writer owes anything for {show}.")
    _remind(show, owed)


def by_writer(debts: Iterable[Debt]) -> dict[Handler, list[Debt]]:
    """Those of `debts` that wait for somebody who is still in the league."""
    owed = defaultdict(list)
    for debt in debts:
        for writer in debt.writers if debt.waits_for_writers else ():
            if writer.is_active:
                owed[writer].append(debt)
    return dict(owed)


def _remind(show: Show, owed: Mapping[Handler, list[Debt]]) -> None:
    """A writer hears of a show once a day at most, so the notice has all that they owe it."""
    for writer, debts in owed.items():
        wanted = [f"story of {d.slot.match}" if d.slot.match else "segment" for d in debts]
        more = f", and {len(debts) - 1} more" if debts[1:] else ""
        match = None if more else debts[0].slot.match
        notify(
            [writer],
            f"{show} is waiting for your {wanted[0]}{more}",
            body="\n".join(f"Your {one}" for one in wanted) if more else "",
            link=reverse("brief", args=[match.pk]) if match else reverse("my-writing"),
            key=f"nudge for {show.key} on {timezone.now().date()}",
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
        lines = [f"{gap}: {named(matches)}." for gap, matches in gaps.items() if matches]
        lines += cautions_in_words(show.pieces.with_cautions().only("show"))
        if lines:
            notify(
                Handler.objects.staff(),
                f"{show} goes out within a day, and isn't finished",
                body="\n".join(lines),
                link=reverse("show-order", args=[show.pk]),
                key=f"{show.key} unfinished for {show.publish_at}",
            )


def named(matches: list[Match]) -> str:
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
