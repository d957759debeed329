"""The rows that an address names."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from league.votes.agenda import vote_named
from league.votes.models import Ballot, Vote
from roster.accounts.models import Viewer
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


def voting_season(pk: int) -> Season:
    """Votes that were held stay on view after the rule is turned off."""
    season = get_object_or_404(Season, pk=pk)
    if not (season.has_votes or season.votes.exists()):
        raise Http404
    return season


def vote_at(pk: int, key: str) -> Vote:
    if vote := vote_named(voting_season(pk), key):
        return vote
    raise Http404


def own_ballots(viewer: Viewer, season: Season) -> dict[int | None, Wrestler]:
    """By the vote's id."""
    ballots = Ballot.objects.visible_to(viewer).filter(vote__season=season)
    return {ballot.vote_id: ballot.wrestler for ballot in ballots.select_related("wrestler")}
