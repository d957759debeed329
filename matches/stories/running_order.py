"""A show's matches and segments, in the order that they are read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Max, Prefetch

from legion.core.actions import action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.versions import Subject
from matches.shows.card import move_match, reorder_card
from matches.shows.log import log_show
from matches.shows.models import Entrant, Match, Show
from matches.stories.models import Piece, Submission
from roster.accounts.models import Handler
from roster.permissions import require_staff
from roster.teams.actions import require_open, require_staff_during


@dataclass(frozen=True)
class Slot:
    """A match, with its story as `piece` if it has one; or, with no match, a segment."""

    match: Match | None
    piece: Piece | None

    @property
    def key(self) -> str:
        """Names it in forms, and is its anchor on the show's page."""
        if self.match:
            return f"match-{self.match.pk}"
        return f"segment-{self.piece and self.piece.pk}"


def running_order(show: Show, pieces: Iterable[Piece]) -> list[Slot]:
    """Every match of the show, and those of `pieces` that are on it. The caller is the gate."""
    entrants = Prefetch("entrants", Entrant.objects.select_related("team").defer("sheet", "word"))
    matches = {m.pk: m for m in show.matches.defer("bout").prefetch_related(entrants)}
    stories: dict[int, Piece] = {}
    leading_into: dict[int | None, list[Slot]] = defaultdict(list)
    for piece in sorted(pieces, key=lambda piece: (piece.position, piece.pk)):
        if piece.match_id in matches:
            stories[piece.match_id] = piece
        elif piece.show_id == show.pk:
            before = piece.before_id if piece.before_id in matches else None
            leading_into[before].append(Slot(None, piece))
    slots = []
    for pk, match in matches.items():
        slots += [*leading_into[pk], Slot(match, stories.get(pk))]
    return slots + leading_into[None]


@action
def move_slot(*, actor: Handler, show: Show, key: str, place: int) -> None:
    """To a place counted from 1, and not "up", so that a double click moves it once."""
    require_staff_during(actor, show.season)
    slots = running_order(show, show.pieces.defer("body", "draft"))
    moved = next((slot for slot in slots if slot.key == key), None)
    if moved is None:
        raise Refusal(f"That is no longer on {show}.")
    card = [slot.match for slot in slots if slot.match]
    slots.remove(moved)
    slots.insert(max(0, place - 1), moved)
    new_card = [slot.match for slot in slots if slot.match]
    if moved.match and new_card != card:
        move_match(actor=actor, match=moved.match, position=new_card.index(moved.match) + 1)
    _store_segments(slots)


def slot_keys(show: Show) -> list[str]:
    return [slot.key for slot in running_order(show, show.pieces.defer("body", "draft"))]


def the_order_of(show: Show) -> Subject:
    return Subject("The running order", lambda: slot_keys(show), show)


@action
def arrange(*, actor: Handler, show: Show, keys: Sequence[str]) -> None:
    """Set the whole order at once."""
    require_staff_during(actor, show.season)
    by_key = {slot.key: slot for slot in running_order(show, show.pieces.defer("body", "draft"))}
    if sorted(keys) != sorted(by_key):
        raise Refusal(f"Give each match and segment that is on {show} now, once.", field="keys")
    slots = [by_key[key] for key in keys]
    reorder_card(actor=actor, show=show, order=[slot.match for slot in slots if slot.match])
    _store_segments(slots)


def _store_segments(slots: list[Slot]) -> None:
    segments, next_match = [], None
    for place, slot in reversed(list(enumerate(slots))):
        if slot.match:
            next_match = slot.match
        elif slot.piece:
            slot.piece.before, slot.piece.position = next_match, place
            segments.append(slot.piece)
    Piece.objects.bulk_update(segments, ["before", "position"])


def shows_to_move_to(show: Show) -> list[Show]:
    """A segment under the embargo mustn't come out by being moved."""
    others = Show.objects.filter(season__finished_at=None).exclude(pk=show.pk)
    return [other for other in others if show.is_published or not other.is_published]


@action
def move_segment(*, actor: Handler, piece: Piece, to: Show) -> None:
    """It closes the other show, until somebody gives it a place there."""
    require_staff(actor)
    show = piece.show
    if show == to:
        return
    if show is None or piece.match_id:
        raise Refusal("Only a segment that is on a show can be moved to another.")
    require_open(show.season)
    if to not in shows_to_move_to(show):
        raise Refusal(f"{to} is over, so a segment that isn't out yet can't be moved there.")
    last = to.pieces.aggregate(last=Max("position"))["last"] or 0
    piece.show, piece.before, piece.position = to, None, last + 1
    piece.save(update_fields=["show", "before", "position"])
    Submission.objects.filter(piece=piece).update(show=to)
    log_show(actor, show, f"moved a segment from {show} to {to}")
    others = piece.authors.exclude(pk=actor.pk)
    notify(others, f"Your segment has moved from {show} to {to}", link=piece.get_absolute_url())
