"""Leaving a match. Its writers learn the result early, so the writing doesn't go with you."""

from collections.abc import Iterable

from legion.core.notices import notify
from matches.shows.models import Match
from roster.accounts.models import Handler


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
