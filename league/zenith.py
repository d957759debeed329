"""The Zenith: one big match, entered by writing and judged by the booker."""

from collections.abc import Collection

from django.urls import reverse
from django.utils import timezone

from league.models.ending import EntryClosing, ZenithEntry
from legion.core.actions import action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_text
from matches.card import show_of
from matches.corrections import enter_written_result
from matches.models import ZENITH, Match, Show
from matches.show_log import log_match
from matches.shows import lock_show
from roster.models import Handler, Wrestler
from roster.permissions import require_handler_of, require_staff
from roster.teams import require_open

MAX_ENTRY_LENGTH = 200_000


def entries_are_closed(show: Show) -> bool:
    """This is public, so it mustn't depend on whether winners have been named."""
    is_late = show.writing_deadline is not None and show.writing_deadline <= timezone.now()
    return show.is_published or is_late or EntryClosing.objects.filter(show=show).exists()


def entered_ids(match: Match) -> set[int]:
    """The wrestlers in the match who have an entry."""
    entries = ZenithEntry.objects.filter(show=match.show_id, wrestler__appearances__match=match)
    return set(entries.values_list("wrestler", flat=True))


def _announced_show(match: Match) -> Show:
    show = show_of(match)
    require_open(show.season)
    if match.type != ZENITH:
        raise Refusal(f"{match} isn't a Zenith.")
    if show.state == Show.State.DRAFT:
        raise Refusal(f"{show} hasn't been announced yet.")
    return show


@action
def save_entry(
    *, actor: Handler, match: Match, wrestler: Wrestler, text: str, seen: int | None = None
) -> ZenithEntry:
    """`seen` is the revision that the writer started from, or 0 for none."""
    require_handler_of(actor, wrestler)
    show = _announced_show(match)
    if not match.entrants.filter(wrestler=wrestler).exists():
        raise Refusal(f"{wrestler} isn't in this Zenith.")
    text = checked_text(text, "The entry", limit=MAX_ENTRY_LENGTH, field="text", required=True)
    saved = ZenithEntry.objects.filter(show=show, wrestler=wrestler).first()
    entry = saved or ZenithEntry(show=show, wrestler=wrestler)
    if text == entry.text:
        return entry
    if entries_are_closed(show) or match.outcomes.live().exists():
        raise Refusal("Entries have closed, so this wasn't saved. Your text is below, to copy.")
    if seen is not None and seen != entry.revision:
        raise Refusal(
            "This entry was saved from another window since you opened it. "
            "Compare the two, and save again to keep this one."
        )
    entry.text, entry.revision = text, entry.revision + 1
    entry.save()
    return entry


@action
def close_entries(*, actor: Handler, match: Match) -> None:
    """Ahead of the deadline, or where there is none. It is for good, since staff can now read."""
    require_staff(actor)
    show = _announced_show(match)
    if entries_are_closed(show):
        return
    EntryClosing.objects.create(show=show)
    log_match(actor, match, "closed the entries to the Zenith")
    handlers = Handler.objects.filter(wrestlers__appearances__match=match)
    notify(handlers, f"Entries to {show} have closed", link=reverse("zenith", args=[match.pk]))


@action
def name_zenith_winners(
    *,
    actor: Handler,
    match: Match,
    winners: Collection[Wrestler],
    note: str = "",
    seen: int | None = None,
) -> None:
    """Naming others later corrects the result, and needs the note."""
    require_staff(actor)
    show, entered = _announced_show(match), entered_ids(match)
    if entered and not entries_are_closed(show):
        raise Refusal("The entries are still sealed. Wait for the deadline, or close them now.")
    entrants = {entrant.wrestler_id: entrant for entrant in match.entrants.all()}
    if not winners or any(winner.pk not in entrants for winner in winners):
        raise Refusal("Name one or more winners, from those in the match.", field="winners")
    sides = sorted({entrants[winner.pk].side for winner in winners})
    live = match.outcomes.live().summaries().first()
    if live and live.winning_sides == sides and note.replace("\r\n", "\n").strip() == live.reason:
        return
    # With no dice on the card, there is no sheet that locking could catch unready.
    if not show.matches.filter(is_written=False).exists():
        lock_show(actor=actor, show=show)
        match.refresh_from_db()  # Locking copied the points at stake onto it.
    enter_written_result(
        actor=actor,
        match=match,
        winning_sides=sides,
        note=note,
        no_shows=[entrant for pk, entrant in entrants.items() if entered and pk not in entered],
        seen=seen,
    )
