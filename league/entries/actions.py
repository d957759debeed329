"""Written matches, such as the Zenith: entered by writing and judged by the booker."""

from collections import defaultdict
from collections.abc import Collection

from league.entries.models import EntryRevision, WrittenEntry, WrittenEntryQuerySet
from legion.core.actions import action, private_action
from legion.core.cache import renew_edition
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_reason, checked_text
from matches.results.corrections import enter_written_result
from matches.shows.actions import lock_show
from matches.shows.card import show_of
from matches.shows.entry_closing import entries_are_closed, tell_of_closing, would_open_early
from matches.shows.models import ZENITH, Entrant, EntryClosing, Match, Show
from matches.stories.models.revisions import KeptDraft
from matches.stories.revisions import keep_revision, stop_folding
from roster.accounts.models import Handler
from roster.permissions import require_handler_of, require_staff
from roster.teams.actions import require_open
from roster.wrestlers.models import Wrestler

MAX_ENTRY_LENGTH = 200_000


def entries_by_match(show: Show) -> dict[int, list[WrittenEntry]]:
    """Without their text, which `visible_to` guards.

    An entry whose wrestler has lost that place follows them to their next written match. After a
    hand-over, a wrestler may have one from each handler.
    """
    entrants = Entrant.objects.filter(match__show=show, match__is_written=True)
    places = list(entrants.order_by("wrestler__name_key", "match").values_list("match", "wrestler"))
    by_match: dict[int, list[WrittenEntry]] = defaultdict(list)
    if not places:
        return by_match
    placed: dict[tuple[int | None, int], list[WrittenEntry]] = defaultdict(list)
    loose: dict[int, list[WrittenEntry]] = defaultdict(list)
    for entry in show.written_entries.defer("text").order_by("pk"):
        place = (entry.match_id, entry.wrestler_id)
        (placed[place] if place in places else loose[entry.wrestler_id]).append(entry)
    for match_id, wrestler_id in places:
        own = placed[match_id, wrestler_id]
        # An author has one entry to a place, and whatever they wrote for this one comes first.
        by_author = {entry.author_id: entry for entry in [*loose.pop(wrestler_id, []), *own]}
        by_match[match_id] += by_author.values()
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


@private_action
def save_entry(
    *,
    actor: Handler,
    match: Match,
    wrestler: Wrestler,
    text: str,
    seen: int | None = None,
    kind: KeptDraft.Kind = KeptDraft.Kind.SAVE,
) -> WrittenEntry:
    """`seen` is the revision that the writer started from, or 0 for none."""
    require_handler_of(actor, wrestler)
    show = _announced_show(match)
    if not match.entrants.filter(wrestler=wrestler).exists():
        raise Refusal(f"{wrestler} isn't in this match.")
    text = checked_text(text, "The entry", limit=MAX_ENTRY_LENGTH, field="text", required=True)
    saved = entries_to(match).filter(wrestler=wrestler, author=actor).first()
    if saved and text == saved.text:
        if kind == KeptDraft.Kind.SAVE:
            stop_folding(saved, actor, kind)
        return saved
    if entries_are_closed(show) or match.outcomes.live().exists():
        raise Refusal("Entries have closed, so this wasn't saved. Keep a copy of your text.")
    if saved and seen is not None and seen != saved.revision:
        raise Refusal(
            "This entry has been saved again since you read it, perhaps in another window. "
            "Compare the two, and save again to keep this one."
        )
    entry = saved or WrittenEntry(show=show, wrestler=wrestler, author=actor)
    if entry.match_id != match.pk:
        renew_edition()  # The home page asks for an entry until there is one.
    entry.match, entry.text, entry.revision = match, text, entry.revision + 1
    entry.save()
    keep_revision(entry, actor, kind)
    return entry


def match_of(entry: WrittenEntry) -> Match | None:
    """The one that it stands in, if it still has a place."""
    by_match = entries_by_match(entry.show) if entry.show else {}
    found = [pk for pk, entries in by_match.items() if entry in entries]
    return Match.objects.filter(pk__in=found).defer("bout").first()


@action
def restore_entry(*, actor: Handler, revision: EntryRevision, seen: int) -> None:
    entry = revision.entry
    if actor != revision.author:
        raise NotAllowed("An entry's revisions are its author's alone.")
    if (match := match_of(entry)) is None:
        raise Refusal("This entry's match is no longer on the card. You can still copy its text.")
    text, wrestler, kind = revision.text, entry.wrestler, KeptDraft.Kind.RESTORE
    save_entry(actor=actor, match=match, wrestler=wrestler, text=text, seen=seen, kind=kind)


@action
def close_entries(*, actor: Handler, match: Match, reason: str = "") -> None:
    """For every written match on the show, and for good, since staff can now read them."""
    require_staff(actor)
    show = _announced_show(match)
    if entries_are_closed(show):
        return
    reason = checked_reason(reason) if reason or would_open_early(show) else ""
    EntryClosing.objects.create(show=show)
    early = " before their deadline" if show.writing_deadline else ""
    news = f"Entries to {show} have closed{early}, and staff can read them"
    tell_of_closing(actor, show, f"closed the entries to {show}{early}", news, reason)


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
