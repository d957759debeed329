"""What a vote means for those who give its award. An optional feature runs the vote itself."""

from collections.abc import Collection
from datetime import datetime
from typing import Protocol

from legion.core.refusals import Refusal
from legion.core.signals import Question
from matches.shows.models import Show
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


class Vote(Protocol):
    @property
    def award(self) -> str: ...
    @property
    def show(self) -> Show | None: ...
    @property
    def closes_at(self) -> datetime: ...
    @property
    def is_counted(self) -> bool: ...
    @property
    def leaders(self) -> list[Wrestler]: ...


votes_in = Question[[Season], Vote]()


def uncounted_votes(season: Season) -> list[Vote]:
    """Turning the rule off counts them all."""
    votes = votes_in.ask(season) if season.has_votes else []
    return [vote for vote in votes if not vote.is_counted]


def require_counted(vote: Vote | None) -> None:
    if vote and not vote.is_counted:
        raise Refusal(f"Handlers are voting on {vote}. Close the vote first.")


def overruling(vote: Vote | None, winners: Collection[Wrestler]) -> str:
    """The log's words for going against the count, if this does. Breaking a tie doesn't."""
    leaders = vote.leaders if vote else []
    is_followed = not leaders or (winners and set(winners) <= set(leaders))
    return "" if is_followed else ", overruling the vote"
