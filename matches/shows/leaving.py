"""Leaving a match. Its writers learn the result early, so the writing doesn't go with you."""

from collections.abc import Iterable

from legion.core.notices import notify
from matches.shows.models import Match, Show
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler


def drop_writers_who_left(match: Match, handlers_before: Iterable[Handler | None]) -> None:
    """A step, after a change of line-up. Any draft stays with the match, for its next writer."""
    were_in = [handler.pk for handler in handlers_before if handler]
    left = list(match.writers.filter(pk__in=were_in).exclude(wrestlers__appearances__match=match))
    if left:
        match.writers.remove(*left)
        notify(
            left,
            f"You are no longer writing {match}",
            body="You have no wrestler in it now. To write it all the same, ask the booker.",
        )


def drop_former_handler(wrestler: Wrestler, former: Handler | None) -> None:
    if former:
        claimed = former.matches_to_write.filter(entrants__wrestler=wrestler)
        for match in claimed.exclude(show__state=Show.State.PUBLISHED).defer("bout"):
            drop_writers_who_left(match, [former])
