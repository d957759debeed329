"""Opening a vote, and casting ballots in it. No ballot is ever logged."""

from django.db.models import F

from league.awards.finish import is_over
from league.awards.honours import honours_of
from league.awards.weekly import WEEKLY, weeks_without_award
from league.votes.agenda import choices_in, is_voter, vote_named, voters, votes_of
from league.votes.models import DAYS_TO_VOTE, Ballot, Vote
from legion.core.actions import action
from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.phrases import join_names
from roster.accounts.models import Handler
from roster.permissions import handles
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


def required_vote(season: Season, key: str) -> Vote:
    if vote := vote_named(season, key):
        return vote
    raise Refusal(f"{season} has no such vote.")


def open_due_votes(season: Season) -> None:
    """A step, with one notice for them all."""
    if not season.has_votes or season.finished_at:
        return
    held = {vote.show for vote in votes_of(season)}
    weeks = [show for show in weeks_without_award(season) if show not in held]
    fresh = [season.votes.create(award=WEEKLY.value, show=show) for show in weeks]
    for honour in honours_of(season) if is_over(season) else ():
        if honour.eligible and not (honour.vote or honour.holding.is_decided):
            fresh.append(season.votes.create(award=honour.award.value))
    if fresh:
        notify(
            voters(),
            f"Vote for {join_names([str(vote) for vote in fresh])}",
            body=f"Your ballot is secret, and you have {DAYS_TO_VOTE} days unless staff close it.",
            link=fresh[0].get_absolute_url(),
            stale_at=fresh[0].closes_at,
        )


@action
def cast_ballot(*, actor: Handler, season: Season, key: str, wrestler: Wrestler | None) -> None:
    """It replaces the actor's last. A `wrestler` of None takes that back."""
    if not is_voter(actor):
        raise NotAllowed("Only a handler with an active wrestler can vote.")
    HouseRule.VOTES.require(season)
    vote = required_vote(season, key)
    if not vote.takes_ballots:
        raise Refusal(f"The vote on {vote} has closed.")
    if wrestler is None:
        vote.ballots.filter(voter=actor).delete()
        return
    if handles(actor, wrestler):
        raise Refusal(f"{wrestler} is yours. Vote for somebody else's wrestler.", field="wrestler")
    if wrestler not in [choice.wrestler for choice in choices_in(vote)]:
        raise Refusal(f"{wrestler} isn't in the running for {vote}.", field="wrestler")
    Ballot.objects.update_or_create(vote=vote, voter=actor, defaults={"wrestler": wrestler})


def return_own_ballots(wrestler: Wrestler) -> None:
    """A step, for a hand-over: the new handler may have voted for what is now theirs."""
    for ballot in Ballot.objects.filter(wrestler=wrestler, voter=F("wrestler__handler")):
        notify(
            [ballot.voter],
            f"Vote again for {ballot.vote}",
            body="Your ballot no longer counts.",
            link=ballot.vote.get_absolute_url(),
            # The sending of an e-mail could be noticed, and would give the ballot away.
            spoils=True,
        )
        ballot.delete()
