"""Naming shows, putting extra ones on the schedule, and calling one off."""

import datetime
from dataclasses import dataclass
from typing import Self

from django.db.models import Q
from django.utils import timezone

from legion.core import log
from legion.core.actions import action
from legion.core.fields import FIRST_YEAR, LAST_YEAR
from legion.core.models import LogEntry, Notice
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_line, checked_name, checked_reason
from matches.shows.actions import has_results
from matches.shows.log import has_stake, log_show
from matches.shows.models import EntryClosing, Match, Show
from matches.signals import concerned_with, show_called_off, show_described, show_leaving
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.teams.actions import require_staff_during

MAX_TITLE_LENGTH = 100
MAX_VENUE_LENGTH = 100
MAX_BLURB_LENGTH = 500
MAX_SPECIALS = 100


@dataclass(frozen=True)
class Bill:
    """What is said of a show. It is public from the start, unlike the card."""

    title: str = ""
    venue: str = ""
    blurb: str = ""
    date: datetime.date | None = None

    @classmethod
    def of(cls, show: Show) -> Self:
        return cls(show.title, show.venue, show.blurb, show.date)


def _checked_title(title: str) -> str:
    return checked_name(title, "The name", limit=MAX_TITLE_LENGTH, field="title")


@action
def set_title(*, actor: Handler, show: Show, title: str) -> None:
    """With no title, a show goes by its kind."""
    require_staff_during(actor, show.season)
    before = str(show)
    show.title = _checked_title(title) if title.strip() else ""
    show.save(update_fields=["title"])
    if str(show) != before:
        log_show(actor, show, f"renamed {before} to {show}")
        show_described.send(show)


@action
def bill_show(*, actor: Handler, show: Show, bill: Bill) -> None:
    set_title(actor=actor, show=show, title=bill.title)
    if bill.date and not FIRST_YEAR <= bill.date.year <= LAST_YEAR:
        raise Refusal(f"Give a year from {FIRST_YEAR} to {LAST_YEAR}.", field="date")
    before = Bill.of(show)
    show.venue = checked_line(bill.venue, "The venue", limit=MAX_VENUE_LENGTH, field="venue")
    show.blurb = checked_line(bill.blurb, "The blurb", limit=MAX_BLURB_LENGTH, field="blurb")
    show.date = bill.date
    if Bill.of(show) != before:
        show.save(update_fields=["venue", "blurb", "date"])
        log_show(actor, show, f"changed the venue, date or blurb of {show}")
        show_described.send(show)


@action
def add_special(*, actor: Handler, season: Season, title: str) -> Show:
    """An extra show, which scores nothing. Asking twice for one title gives the same draft."""
    require_staff_during(actor, season)
    title = _checked_title(title)
    specials = season.shows.filter(kind=Show.Kind.SPECIAL)
    if added := specials.filter(title=title, state=Show.State.DRAFT).first():
        return added
    if specials.count() >= MAX_SPECIALS:
        raise Refusal(f"A season can have {MAX_SPECIALS} extra shows.")
    show = season.shows.create(
        kind=Show.Kind.SPECIAL, title=title, rolls_on_lock=season.rolls_on_lock
    )
    log_show(actor, show, f"added {show} to the schedule")
    return show


@action
def remove_special(*, actor: Handler, show: Show) -> None:
    require_staff_during(actor, show.season)
    if show.kind != Show.Kind.SPECIAL:
        raise Refusal(f"{show} is part of the season. Only an extra show can be removed.")
    if not show.card_is_open:
        raise Refusal(f"{show} is {show.state}, so it stays on the schedule.")
    if show.state == Show.State.ANNOUNCED:
        notify(_concerned_with(show), f"{show} has been called off", about=show.key)
    _unlink(show, *show.matches.defer("bout"))
    log.release(show.key)
    log.record(actor, f"took {show} off the schedule")
    leading_there = Q(about=show.key) | Q(link__startswith=show.get_absolute_url())
    Notice.objects.filter(leading_there).update(link="", summary="")
    show_leaving.send(show)
    show.delete()


@action
def call_off_show(*, actor: Handler, show: Show, reason: str) -> None:
    """Back to a draft with no card and no times. What was written for it stays with its writers."""
    require_staff_during(actor, show.season)
    reason = checked_reason(reason)
    if show.state == Show.State.DRAFT:
        if show.called_off_at:
            return
        raise Refusal(f"{show} hasn't been announced, so there is nothing to call off.")
    # Otherwise whoever had read the dice could throw them away.
    if show.is_published or has_results(show):
        raise Refusal(f"{show} has a result already, so it can't be called off.")
    matches, link = list(show.matches.defer("bout")), show.get_absolute_url()
    own_interest = any(has_stake(actor, match) for match in matches)
    log.release(show.key)
    log.record(actor, f"called off {show}", reason=reason, link=link, own_interest=own_interest)
    body = f"{reason}\n\nAnything that you wrote for it is under My writing."
    concerned = _concerned_with(show)

    _unlink(*matches)
    show.matches.all().delete()
    # Left on the show, a sealed entry would come out with whatever is booked next.
    show.written_entries.update(show=None)
    EntryClosing.objects.filter(show=show).delete()
    show.check_ins.all().delete()
    show.state, show.called_off_at, show.timed_by_hand = Show.State.DRAFT, timezone.now(), True
    show.announced_at = show.locked_at = None
    show.sheet_deadline = show.writing_deadline = show.publish_at = None
    show.save()
    notify(concerned, f"{show} has been called off", body=body, link=link, about=show.key)
    show_called_off.send(show)


def _concerned_with(show: Show) -> list[Handler]:
    ways = (
        Q(wrestlers__appearances__match__show=show),
        Q(matches_to_write__show=show),
        Q(pieces__show=show),
        Q(written_entries__show=show),
        Q(notices__about=show.key),
    )
    found = [handler for way in ways for handler in Handler.objects.filter(way).distinct()]
    return found + concerned_with.ask(show)


def _unlink(*going: Show | Match) -> None:
    addresses = [page.get_absolute_url() for page in going]
    for linking in (LogEntry, Notice):
        linking.objects.filter(link__in=addresses).update(link="")
