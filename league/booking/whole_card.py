"""Saving many changes to one card, all or none."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from legion.core.actions import action
from legion.core.refusals import Refusal
from matches.shows.card import Booking, add_match, change_match, move_match, remove_match
from matches.shows.finishes import word_finish
from matches.shows.models import Match, Show
from matches.shows.schedule import Bill, add_special, bill_show
from matches.titles.actions import set_stakes
from matches.titles.models import Belt
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.teams.actions import require_staff_during


@dataclass
class Change:
    """To one match, or to a new one if there is no `match`. What is None stays as it is."""

    prefix: str
    """Goes before the field of any refusal."""
    match: Match | None
    booking: Booking | None = None
    belts: Collection[Belt] | None = None
    finish: str | None = None
    position: int | None = None
    is_removed: bool = False
    form_token: str = ""


@contextmanager
def refusals_under(prefix: str) -> Iterator[None]:
    """Say which match a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(*refusal.problems, field=prefix + (refusal.field or "line_up")) from None


@action
def add_event(*, actor: Handler, season: Season, bill: Bill, changes: Sequence[Change]) -> Show:
    """An extra show with its card."""
    show = add_special(actor=actor, season=season, title=bill.title)
    sent_before = [change.form_token for change in changes if change.form_token]
    if show.matches.exclude(form_token__in=sent_before).exists():
        raise Refusal(f"{show} is being booked already. Choose another name.", field="title")
    # An empty draft of that name is taken up, and keeps what this form leaves blank.
    bill = replace(Bill.of(show), **{name: said for name, said in vars(bill).items() if said})
    save_card(actor=actor, show=show, bill=bill, changes=changes)
    return show


@action
def save_card(
    *, actor: Handler, show: Show, bill: Bill | None, changes: Sequence[Change]
) -> list[Match]:
    """Gives the matches that were added or changed, and are still there."""
    require_staff_during(actor, show.season)
    if bill:
        bill_show(actor=actor, show=show, bill=bill)
    positions: dict[Match, int | None] = {}
    for change in changes:
        with refusals_under(change.prefix):
            if match := _make(actor, show, change):
                positions[match] = change.position
    _reorder(actor, show, {match: place for match, place in positions.items() if place})
    return list(positions)


def _make(actor: Handler, show: Show, change: Change) -> Match | None:
    match, booking = change.match, change.booking
    if match and change.is_removed:
        remove_match(actor=actor, match=match)
        return None
    if match is None:
        assert booking
        match = add_match(actor=actor, show=show, booking=booking, form_token=change.form_token)
    if booking:
        # A form that is sent again finds its match there, and may have been corrected meanwhile.
        change_match(actor=actor, match=match, booking=booking)
    if change.belts is not None:
        set_stakes(actor=actor, match=match, belts=change.belts)
    if change.finish is not None:
        word_finish(actor=actor, match=match, finish=change.finish)
    return match


def _reorder(actor: Handler, show: Show, positions: dict[Match, int]) -> None:
    """The other matches close up round those that were given a position."""
    order = list(show.matches.defer("bout"))
    wanted = [match for match in order if match not in positions]
    for match in sorted(positions, key=positions.__getitem__):
        wanted.insert(positions[match] - 1, match)
    for index, match in enumerate(wanted):
        if order[index] != match:
            move_match(actor=actor, match=match, position=index + 1)
            order.remove(match)
            order.insert(index, match)
