"""When a show's written entries stop being sealed from staff."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from legion.core.log import record
from legion.core.notices import notify
from matches.shows.log import has_stake
from matches.shows.models import EntryClosing, Show
from roster.accounts.models import Handler


def entries_are_closed(show: Show) -> bool:
    """This is public, so it mustn't depend on whether winners have been named."""
    is_late = show.writing_deadline is not None and show.writing_deadline <= timezone.now()
    return show.is_published or is_late or EntryClosing.objects.filter(show=show).exists()


def has_sealed_entries(show: Show) -> bool:
    return show.written_entries.exists() and not entries_are_closed(show)


def would_open_early(show: Show) -> bool:
    """Whether closing now would show staff some entry before the time that its writer was given."""
    return show.writing_deadline is not None and has_sealed_entries(show)


def shortens_the_seal(show: Show, deadline: datetime | None) -> bool:
    """Whether it would be anything but an extension. With no deadline, staff close at will."""
    old = show.writing_deadline
    if deadline == old or (deadline and old and deadline > old) or entries_are_closed(show):
        return False
    return show.matches.filter(is_written=True).exists() or show.written_entries.exists()


def tell_of_closing(actor: Handler, show: Show, summary: str, news: str, reason: str) -> None:
    """A step. Unlike the rest of a show's log, this is public at once."""
    written, link = show.matches.filter(is_written=True).defer("bout"), show.get_absolute_url()
    own_interest = any(has_stake(actor, match) for match in written)
    record(actor, summary, reason=reason, link=link, own_interest=own_interest)
    entrants = Q(wrestlers__appearances__match__in=written) | Q(written_entries__show=show)
    notify(Handler.objects.filter(entrants), news, body=reason, link=link)
