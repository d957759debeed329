"""A handler and a wrestler part, or a handler leaves: all that goes with it, in every app."""

from league.lab.runs import forget_questions
from league.market.models import Bid
from league.votes.ballots import return_own_ballots
from legion.core.actions import action
from matches.shows.leaving import drop_writers_who_left
from matches.shows.models import Show
from matches.stories.newcomers import forget_unapproved
from roster.accounts.actions import wind_up_account
from roster.accounts.models import Handler
from roster.signals import handler_left, wrestler_handed_over
from roster.wrestlers.careers import change_handler
from roster.wrestlers.models import Wrestler


@action
def hand_over(*, actor: Handler, wrestler: Wrestler, to: Handler | None, reason: str) -> None:
    """`to` None leaves the character with no handler."""
    former = wrestler.handler
    change_handler(actor, wrestler, to, reason)
    wrestler_handed_over.send(wrestler, former)
    return_own_ballots(wrestler)
    if former:
        claimed = former.matches_to_write.filter(entrants__wrestler=wrestler)
        for match in claimed.exclude(show__state=Show.State.PUBLISHED).defer("bout"):
            drop_writers_who_left(match, [former])


@action
def close_account(*, handler: Handler) -> None:
    """The person goes; the league's history stays. The caller has confirmed their password."""
    wind_up_account(handler)
    handler_left.send(handler)
    forget_questions(handler)
    forget_unapproved(handler)
    handler.predictions.secret().delete()
    Bid.objects.sealed().filter(bidder=handler).delete()
    handler.ballots.all().delete()
    handler.entry_revisions.all().delete()
    handler.check_ins.all().delete()
