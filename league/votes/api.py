"""Votes for awards. Each address is a 404 in a season that holds none."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.awards.honours import SEASON_AWARDS
from league.awards.weekly import WEEKLY
from league.votes.actions import MOST_DAYS_AHEAD, cast_ballot, close_vote, move_closing_time
from league.votes.agenda import choices_in, own_ballots, vote_at, votes_of, voting_season
from league.votes.models import Vote, VoteTotal
from legion.core.api.fields import Body, Row, Version
from legion.core.api.views import ApiView, Who, operation
from matches.shows.api.fields import Instant, NamedSerializer
from roster.accounts.models import Viewer
from roster.wrestlers.models import Wrestler


class VoteTotalSerializer(serializers.Serializer[VoteTotal]):
    wrestler = NamedSerializer()
    votes = serializers.IntegerField()


class VoteSerializer(serializers.Serializer[Vote]):
    key = serializers.CharField(help_text="Its name in addresses, such as `week-2` or `mvp`.")
    award = serializers.ChoiceField([award.value for award in (WEEKLY, *SEASON_AWARDS)])
    show = serializers.IntegerField(source="show_id", allow_null=True)
    open = serializers.BooleanField(source="takes_ballots")
    closes_at = Instant()
    counted_at = Instant(allow_null=True)
    totals = VoteTotalSerializer(many=True, source="count", help_text="Empty until it is counted.")
    ballot = serializers.SerializerMethodField(help_text="The caller's own, until it is counted.")
    version = Version("closes_at", "ballot")

    @extend_schema_field(NamedSerializer(allow_null=True))
    def get_ballot(self, vote: Vote) -> Any:
        wrestler = self.context["ballots"].get(vote.pk)
        return wrestler and NamedSerializer(wrestler).data


class VoteDetailSerializer(VoteSerializer):
    candidates = serializers.SerializerMethodField(help_text="While it is open.")

    @extend_schema_field(NamedSerializer(many=True))
    def get_candidates(self, vote: Vote) -> Any:
        choices = choices_in(vote) if vote.takes_ballots else []
        return NamedSerializer([choice.wrestler for choice in choices], many=True).data


class SeasonVotesSerializer(serializers.Serializer[Any]):
    votes = VoteSerializer(many=True)


def _vote_reply(viewer: Viewer, pk: int, key: str) -> Response:
    vote = vote_at(pk, key)
    context = {"ballots": own_ballots(viewer, vote.season)}
    return Response(VoteDetailSerializer(vote, context=context).data)


class SeasonVotes(ApiView):
    @operation("seasons_votes", "Read a season's votes", gives=SeasonVotesSerializer)
    def get(self, request: Request, pk: int) -> Response:
        season = voting_season(pk)
        context = {"ballots": own_ballots(request.user, season)}
        return Response(SeasonVotesSerializer({"votes": votes_of(season)}, context=context).data)


class VoteDetail(ApiView):
    @operation("seasons_vote", "Read one vote", gives=VoteDetailSerializer)
    def get(self, request: Request, pk: int, key: str) -> Response:
        return _vote_reply(request.user, pk, key)


class BallotSerializer(Body):
    wrestler = Row(Wrestler.objects.all(), allow_null=True, help_text="Null takes yours back.")
    version = Version()


class OwnBallot(ApiView):
    @operation(
        "seasons_cast_ballot",
        "Cast or change your ballot",
        takes=BallotSerializer,
        gives=VoteDetailSerializer,
        examples={"Example": {"wrestler": 1}},
    )
    def put(self, request: Request, pk: int, key: str) -> Response:
        """For a handler with an active wrestler, and never for their own."""
        season = vote_at(pk, key).season
        sent = self.read(BallotSerializer)
        with self.unchanged(reading=lambda: _vote_reply(self.actor, pk, key).data):
            cast_ballot(actor=self.actor, season=season, key=key, **sent)
        return _vote_reply(self.actor, pk, key)


class CloseVote(ApiView):
    writers = Who.STAFF

    @operation("seasons_close_vote", "Close and count a vote now", gives=VoteDetailSerializer)
    def post(self, request: Request, pk: int, key: str) -> Response:
        """A clear winner is given the award. Only the commissioner closes a season award's."""
        season = vote_at(pk, key).season
        self.read(Body)
        close_vote(actor=self.actor, season=season, key=key)
        return _vote_reply(self.actor, pk, key)


class ClosingTimeSerializer(Body):
    closes_at = Instant(help_text=f"Within the next {MOST_DAYS_AHEAD} days.")
    version = Version()


class ClosingTime(ApiView):
    writers = Who.STAFF

    @operation(
        "seasons_set_vote_time",
        "Move a vote's closing time",
        takes=ClosingTimeSerializer,
        gives=VoteDetailSerializer,
        examples={"Example": {"closes_at": "2090-03-24T20:00:00Z"}},
    )
    def put(self, request: Request, pk: int, key: str) -> Response:
        """It is logged, and voters are told. Only the commissioner moves a season award's."""
        season, sent = vote_at(pk, key).season, self.read(ClosingTimeSerializer)
        with self.unchanged(reading=lambda: _vote_reply(self.actor, pk, key).data):
            move_closing_time(actor=self.actor, season=season, key=key, **sent)
        return _vote_reply(self.actor, pk, key)
