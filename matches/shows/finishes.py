"""Wording a match's finish to suit its stipulation. `Match.won_by` tells it."""

import re

from legion.core.actions import action
from legion.core.text import checked_line
from matches.shows.card import show_of
from matches.shows.log import log_match
from matches.shows.models import MAX_FINISH_LENGTH, Match
from roster.accounts.models import Handler
from roster.teams.actions import require_staff_during


@action
def word_finish(*, actor: Handler, match: Match, finish: str) -> None:
    """At any stage, and alike in all, so that it says nothing of the roll. Blank is as rolled."""
    require_staff_during(actor, show_of(match).season)
    # It goes into a sentence that has its own "by" and its own full stop.
    words = re.sub(r"^by\s", "", finish.strip(), flags=re.IGNORECASE).rstrip(". ")
    words = checked_line(words, "The finish", limit=MAX_FINISH_LENGTH, field="finish")
    if words != match.finish:
        match.finish = words
        match.save(update_fields=["finish"])
        log_match(actor, match, f"worded the finish of {match}")
