"""What a vote means for those who give its award. `league.votes` runs the vote itself."""

from collections.abc import Collection

from league.votes.models import Vote
from legion.core.refusals import Refusal
from roster.wrestlers.models import Wrestler


def require_counted(vote: Vote | None) -> None:
    if vote and not vote.is_counted:
        raise Refusal(f"Handlers are voting on {vote}. Close the vote first.")


def overruling(vote: Vote | None, winners: Collection[Wrestler]) -> str:
    """The log's words for going against the count, if this does. Breaking a tie doesn't."""
    leaders = vote.leaders if vote else []
    is_followed = not leaders or (winners and set(winners) <= set(leaders))
    return "" if is_followed else ", overruling the vote"
