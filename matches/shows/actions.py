"""A show's way from draft to published. An `actor` of None is the clock."""

from datetime import datetime

from django.utils import timezone

from legion.core import log
from legion.core.actions import action
from legion.core.clock import in_words
from legion.core.models import League
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_reason
from legion.core.timeline import timeline
from matches import signals
from matches.results.models import Outcome, Seal
from matches.results.scoring import settle
from matches.results.tasks import queue_roll
from matches.shows import entry_closing
from matches.shows.card import bill_afresh
from matches.shows.log import log_show
from matches.shows.models import Entrant, EntryClosing, Match, Show
from matches.shows.sealing import copy_sheets, copy_stakes, seal_bout, seal_in_public, unspent_seal
from matches.standing_orders.advance import with_advance_lists
from matches.standing_orders.check_ins import call_the_roll
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.teams.actions import require_staff_during

State = Show.State
TIMES = ("sheet_deadline", "writing_deadline", "publish_at")


def _tell_handlers(show: Show, subject: str, *, writers_too: bool = False) -> None:
    handlers = list(Handler.objects.filter(wrestlers__appearances__match__show=show))
    if writers_too:
        handlers += Handler.objects.filter(matches_to_write__show=show)
    notify(handlers, subject, link=f"/shows/{show.pk}/", about=show.key)


def _require_ahead(instant: datetime | None, what: str, field: str) -> None:
    if instant is not None and instant <= timezone.now():
        raise Refusal(f"{what} has passed. Set a later one, or none.", field=field)


def _require_in_order(
    sheets: datetime | None, writing: datetime | None, out: datetime | None, field: str = ""
) -> None:
    """The refusal is on the later of two times, unless the form has only `field`."""
    later_ones = {
        "writing_deadline": (writing, "The writing deadline"),
        "publish_at": (out, "The publishing time"),
    }
    for its_field, (later, name) in later_ones.items():
        if sheets and later and later <= sheets:
            raise Refusal(
                f"{name}, {in_words(later, timezone.get_current_timezone())}, must come after "
                "the sheet deadline." + (" Move it first, under Deadlines." if field else ""),
                field=field or its_field,
            )
    if out and writing and out < writing:
        raise Refusal(
            "The publishing time can't come before the writing deadline.",
            field=field or "publish_at",
        )


def _move_writing_deadline(show: Show, to: datetime | None) -> None:
    """Once it has passed, staff can read any entries, so nobody may rewrite theirs after that."""
    has_passed = show.writing_deadline is not None and show.writing_deadline <= timezone.now()
    if has_passed and show.written_entries.exists():
        EntryClosing.objects.get_or_create(show=show)
    show.writing_deadline = to


def _report_move(actor: Handler, show: Show, writing_due: datetime | None, reason: str) -> None:
    """Only a show's first deadlines need no reason, and only while nobody has entered."""
    is_shorter = entry_closing.shortens_the_seal(show, writing_due)
    needs_reason = show.sheet_deadline or show.writing_deadline or show.written_entries.exists()
    reason = checked_reason(reason) if needs_reason or reason else ""
    if is_shorter:
        zone = League.current().zone
        until = in_words(writing_due, zone) if writing_due else "a booker closes them"
        summary = f"moved the deadlines of {show}, so that its entries are sealed until {until}"
        news = f"Entries to {show} are now sealed from staff only until {until}"
        entry_closing.tell_of_closing(actor, show, summary, news, reason)
    else:
        log_show(actor, show, f"moved the deadlines of {show}", reason=reason)


@action
def set_times(
    *,
    actor: Handler,
    show: Show,
    sheet_deadline: datetime | None,
    writing_deadline: datetime | None,
    publish_at: datetime | None,
    rolls_on_lock: bool,
    reason: str = "",
) -> None:
    """Once the card is announced, moving a deadline is an extension, and needs a reason."""
    require_staff_during(actor, show.season)
    if show.is_published:
        raise Refusal(f"{show} is published already.")
    if sheet_deadline != show.sheet_deadline:
        if show.state == State.LOCKED:
            raise Refusal("Unlock the show to move this deadline.", field="sheet_deadline")
        _require_ahead(sheet_deadline, "That deadline", "sheet_deadline")
    if writing_deadline != show.writing_deadline:
        _require_ahead(writing_deadline, "That deadline", "writing_deadline")
    if publish_at != show.publish_at:
        _require_ahead(publish_at, "That time", "publish_at")
    _require_in_order(sheet_deadline if show.card_is_open else None, writing_deadline, publish_at)

    moved = (sheet_deadline, writing_deadline) != (show.sheet_deadline, show.writing_deadline)
    if moved and show.state != State.DRAFT:
        _report_move(actor, show, writing_deadline, reason)
    _move_writing_deadline(show, writing_deadline)
    show.sheet_deadline = sheet_deadline
    show.publish_at, show.rolls_on_lock, show.timed_by_hand = publish_at, rolls_on_lock, True
    show.save()
    if moved and show.state != State.DRAFT:
        _tell_handlers(show, f"The deadlines of {show} have moved", writers_too=True)


@action
def announce_show(*, actor: Handler, show: Show) -> None:
    require_staff_during(actor, show.season)
    if show.state != State.DRAFT:
        return
    if not show.matches.exists():
        raise Refusal(f"{show} has no matches yet. Book it first.")
    _require_ahead(show.sheet_deadline, "The sheet deadline", "sheet_deadline")
    _require_ahead(show.writing_deadline, "The writing deadline", "writing_deadline")
    _require_ahead(show.publish_at, "The publishing time", "publish_at")
    _require_in_order(show.sheet_deadline, show.writing_deadline, show.publish_at)
    show.state, show.announced_at, show.called_off_at = State.ANNOUNCED, timezone.now(), None
    show.save()
    for match in show.matches.filter(is_written=False):
        unspent_seal(match)
    log_show(actor, show, f"announced {show}")
    _tell_handlers(show, f"You are on the card for {show}")
    signals.show_announced.send(show)


def lock_card(show: Show) -> None:
    """The step that copies and seals everything, whatever state the show was in."""
    show.state, show.locked_at = State.LOCKED, timezone.now()
    show.save()
    entrants = Entrant.objects.filter(match__show=show).select_related("wrestler__managed_by")
    copy_sheets(show, with_advance_lists(show, entrants))
    for match in show.matches.all():
        copy_stakes(show, match)
        seal_in_public(show, match)
    if show.week:
        Season.objects.filter(pk=show.season_id).update(resharing_open=False)


@action
def lock_show(*, actor: Handler | None, show: Show) -> None:
    """Lock without rolling."""
    require_staff_during(actor, show.season)
    if show.state == State.DRAFT:
        raise Refusal(f"Announce {show} first, so that its dice are sealed in public.")
    if show.state == State.ANNOUNCED:
        timeline.tie_loose_ends()
        lock_card(show)
        call_the_roll(show)
        log_show(actor, show, f"locked {show}")
        signals.show_locked.send(show)


def has_results(show: Show) -> bool:
    """Dice that are in the air count, and so does a result that was voided."""
    is_rolling = show.matches.filter(queued_at__isnull=False).exists()
    return is_rolling or Outcome.objects.filter(match__show=show).exists()


@action
def unlock_show(
    *, actor: Handler, show: Show, reason: str, sheet_deadline: datetime | None = None
) -> None:
    """Open the sheets again, until `sheet_deadline` or until somebody locks the show."""
    require_staff_during(actor, show.season)
    if show.state != State.LOCKED:
        raise Refusal(f"{show} isn't locked.")
    if has_results(show):
        raise Refusal(f"{show} has a result already, so it can't be unlocked.")
    _require_ahead(sheet_deadline, "That deadline", "sheet_deadline")
    log_show(actor, show, f"unlocked {show}", reason=checked_reason(reason))
    if sheet_deadline and show.sheet_deadline and sheet_deadline > show.sheet_deadline:
        # Writers keep the time that they had.
        delay = sheet_deadline - show.sheet_deadline
        _move_writing_deadline(show, show.writing_deadline and show.writing_deadline + delay)
        show.publish_at = show.publish_at and show.publish_at + delay
    _require_in_order(sheet_deadline, show.writing_deadline, show.publish_at, "sheet_deadline")
    show.state, show.locked_at, show.sheet_deadline = State.ANNOUNCED, None, sheet_deadline
    show.save()
    show.matches.update(bout=None, failure="")
    Entrant.objects.filter(match__show=show).update(sheet=None, removed_by="")
    bill_afresh(Entrant.objects.filter(match__show=show))
    Seal.objects.filter(match__show=show).update(lock_code="", posted_code="", words=[])
    _tell_handlers(show, f"{show} is unlocked: sheets can change again")
    signals.show_unlocked.send(show)


def undecided_matches(show: Show) -> list[Match]:
    decided = Outcome.objects.live().filter(match__show=show).values("match")
    return list(show.matches.exclude(pk__in=decided))


@action
def roll_show(*, actor: Handler | None, show: Show) -> None:
    """Lock the show if need be, and queue every dice match that has no result."""
    lock_show(actor=actor, show=show)
    due = [m for m in undecided_matches(show) if not m.is_written and m.queued_at is None]
    for match in due:
        seal_bout(show, match)
        queue_roll(match)
    if due:
        log_show(actor, show, f"rolled {show}")


def open_results(show: Show) -> None:
    """The step that ends the embargo. Voided outcomes go on view with the rest."""
    if undecided := undecided_matches(show):
        names = ", ".join(map(str, undecided[:5])) + (" and more" if undecided[5:] else "")
        raise Refusal(f"{show} can't be published with no result for {names}.")
    if entry_closing.would_open_early(show) and show.matches.filter(is_written=True).exists():
        raise Refusal(
            f"Entries to {show} are still sealed. Wait for the deadline, or close them first."
        )
    show.state, show.published_at = State.PUBLISHED, timezone.now()
    show.save()
    Outcome.objects.filter(match__show=show).update(published_at=show.published_at)
    for match in show.matches.all():
        settle(match)
    log.release(show.key)


@action
def publish_show(*, actor: Handler | None, show: Show) -> None:
    require_staff_during(actor, show.season)
    if show.is_published:
        return
    if show.state != State.LOCKED:
        raise Refusal(f"{show} hasn't been rolled yet.")
    open_results(show)
    log_show(actor, show, f"published {show}")
    signals.show_published.send(show)
    # Last, so that it heads the summary.
    _tell_handlers(show, f"{show} is out", writers_too=True)
