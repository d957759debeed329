"""What votes add to the league."""

from collections.abc import Iterator

from league.awards.voted import votes_in
from league.votes.actions import (
    VOTING_CLOSES,
    extend_votes_without_their_ballots,
    follow_the_season,
    open_due_votes,
    return_own_ballots,
)
from league.votes.agenda import votes_awaiting, votes_of
from legion.core.backup_policy import LEFT_OUT, WHOLE
from legion.core.features import Feature, Rows, ToDo, season_link
from legion.core.signals import download_restored
from matches.shows.card import show_of
from matches.signals import result_corrected, show_published
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.signals import handler_left, season_changed, wrestler_handed_over


def _to_cast(viewer: Handler, season: Season) -> Iterator[ToDo]:
    for vote in votes_awaiting(viewer, season):
        text = f"Who should have {vote}? Your ballot is secret."
        yield ToDo(text, vote.get_absolute_url(), "Vote", due=vote.closes_at)


def _ballots(handler: Handler) -> Rows:
    """Only those still to be counted exist."""
    ballots = handler.ballots.order_by("vote")
    return ballots.values("vote__season__name", "vote__award", "vote__show__week", "wrestler__name")


FEATURE = Feature(
    switches={HouseRule.VOTES: season_link("Votes", "votes")},
    to_dos=[_to_cast],
    reactions=[
        votes_in.then(votes_of),
        show_published.then(lambda show: open_due_votes(show.season)),
        result_corrected.then(lambda match: open_due_votes(show_of(match).season)),
        season_changed.then(follow_the_season),
        wrestler_handed_over.then(lambda wrestler, former: return_own_ballots(wrestler)),
        handler_left.then(lambda handler: handler.ballots.all().delete()),
        download_restored.then(extend_votes_without_their_ballots),
    ],
    deadlines=[VOTING_CLOSES],
    personal_data={"ballots": _ballots},
    backup={"league.Ballot": LEFT_OUT, "league.Vote": WHOLE, "league.VoteTotal": WHOLE},
    lost_in_download={HouseRule.VOTES: "ballots in open votes"},
)
