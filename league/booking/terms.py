"""What a booker says of a match for the house rules' sake, in the card editor and the API alike."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from matches.shows.card import Booking, has_the_same_line_up
from matches.shows.house_rules import ring_rules_at
from matches.shows.models import Match, Show
from matches.stories.feuds import with_feuds
from roster.seasons.house_rules import HouseRule

RULE_BEHIND = {
    "billing": HouseRule.CARDS,
    "is_feud": HouseRule.CARDS,
    "time_limit": HouseRule.TIME_LIMITS,
}


def terms_on_offer(show: Show) -> list[str]:
    """Of `Booking`'s fields."""
    in_force = ring_rules_at(show)
    return [term for term, rule in RULE_BEHIND.items() if rule in in_force]


def with_terms(booking: Booking, chosen: Mapping[str, Any], match: Match | None) -> Booking:
    """What isn't chosen stays as `match` has it.

    The feuds are looked at only for a new line-up, or for an `is_feud` of None. So a handler who
    starts one after a match is booked changes nothing.
    """
    terms = {term: getattr(match, term) for term in RULE_BEHIND} if match else {}
    if not (match and has_the_same_line_up(match, booking)):
        terms["is_feud"] = None
    terms |= chosen
    if terms["is_feud"] is None:
        terms["is_feud"] = with_feuds([booking])[0].is_feud
    return replace(booking, **terms)
