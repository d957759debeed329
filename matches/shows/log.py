"""Logging what staff do to shows, without breaking the embargo."""

from legion.core.log import record
from matches.shows.models import Entrant, Match, Show
from roster.accounts.models import Handler
from roster.teams.actions import plays_for


def has_stake(actor: Handler | None, match: Match) -> bool:
    """Whether the actor's own wrestler or team is in the match."""
    entrants = Entrant.objects.filter(match=match).select_related("team")
    if actor is None:
        return False
    is_in_it = entrants.filter(wrestler__handler=actor).exists()
    return is_in_it or plays_for(actor, (entrant.team for entrant in entrants))


def log_show(
    actor: Handler | None, show: Show, summary: str, *, reason: str = "", own_interest: bool = False
) -> None:
    record(
        actor,
        summary,
        reason=reason,
        link=f"/shows/{show.pk}/",
        own_interest=own_interest,
        held_for="" if show.is_published else show.key,
    )


def log_match(actor: Handler | None, match: Match, summary: str, *, reason: str = "") -> None:
    if show := match.show:
        stake = has_stake(actor, match)
        log_show(actor, show, f"{summary} ({show})", reason=reason, own_interest=stake)
