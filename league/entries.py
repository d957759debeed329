"""Written matches, such as the Zenith: entered by writing and judged by the booker."""

from collections import defaultdict
from collections.abc import Collection

from django.utils import timezone

from league.models.ending import WrittenEntry, WrittenEntryQuerySet
from legion.core.actions import action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_text
from matches.card import show_of
from matches.corrections import enter_written_result
from matches.models import ZENITH, Entrant, EntryClosing, Match, Show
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


def entries_by_match(show: Show) -> dict[int, list[WrittenEntry]]:
    """Without their text, which `visible_to` guards.

    An entry whose wrestler has lost that place follows them to their next written match.
    """
    entrants = Entrant.objects.filter(match__show=show, match__is_written=True)
    places = list(entrants.order_by("wrestler__name_key", "match").values_list("match", "wrestler"))
    placed = {(e.match_id, e.wrestler_id): e for e in show.written_entries.defer("text")}
    loose = {entry.wrestler_id: entry for place, entry in placed.items() if place not in places}
    by_match = defaultdict(list)
    for match_id, wrestler_id in places:
        if entry := placed.get((match_id, wrestler_id)) or loose.pop(wrestler_id, None):
            by_match[match_id].append(entry)
    return by_match


def entries_to(match: Match) -> WrittenEntryQuerySet:
    entries = entries_by_match(show_of(match))[match.pk]
    return WrittenEntry.objects.filter(pk__in=[entry.pk for entry in entries])


def entered_ids(match: Match) -> set[int]:
    """The wrestlers in the match who have an entry."""
    return {entry.wrestler_id for entry in entries_by_match(show_of(match))[match.pk]}


def _announced_show(match: Match) -> Show:
    show = show_of(match)
    require_open(show.season)
    if not match.is_written:
        raise Refusal(f"The dice decide {match}, so it takes no entries.")
    if show.state == Show.State.DRAFT:
        raise Refusal(f"{show} hasn't been announced yet.")
    return show


@action
def save_entry(
    *, actor: Handler, match: Match, wrestler: Wrestler, text: str, seen: int | None = None
) -> WrittenEntry:
    """`seen` is the revision that the writer started from, or 0 for none."""
    require_handler_of(actor, wrestler)
    show = _announced_show(match)
    if not match.entrants.filter(wrestler=wrestler).exists():
        raise Refusal(f"{wrestler} isn't in this match.")
    text = checked_text(text, "The entry", limit=MAX_ENTRY_LENGTH, field="text", required=True)
    saved = entries_to(match).filter(wrestler=wrestler).first()
    entry = saved or WrittenEntry(show=show, wrestler=wrestler)
    is_own = entry.author_id == actor.pk
    if is_own and text == entry.text:
        return entry
    if entries_are_closed(show) or match.outcomes.live().exists():
        raise Refusal("Entries have closed, so this wasn't saved. Keep a copy of your text.")
    # A new handler can't read their forerunner's entry, so they can only replace it.
    if is_own and seen is not None and seen != entry.revision:
        raise Refusal(
            "This entry has been saved again since you read it, perhaps in another window. "
            "Compare the two, and save again to keep this one."
        )
    entry.match, entry.text, entry.revision = match, text, entry.revision + 1
    entry.author = actor
    entry.save()
    return entry


@action
def close_entries(*, actor: Handler, match: Match) -> None:
    """For every written match on the show, and for good, since staff can now read them."""
    require_staff(actor)
    show = _announced_show(match)
    if entries_are_closed(show):
        return
    EntryClosing.objects.create(show=show)
    log_match(actor, match, "closed the entries")
    written = show.matches.filter(is_written=True)
    handlers = Handler.objects.filter(wrestlers__appearances__match__in=written)
    notify(handlers, f"Entries to {show} have closed", link=show.get_absolute_url())


@action
def name_winners(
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
    # Anyone on a team may pass up the Zenith; a match that is booked is lost by not writing.
    is_optional = match.type == ZENITH and entered
    enter_written_result(
        actor=actor,
        match=match,
        winning_sides=sides,
        note=note,
        no_shows=[entrant for pk, entrant in entrants.items() if is_optional and pk not in entered],
        seen=seen,
    )
