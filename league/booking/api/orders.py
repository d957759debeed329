"""Captains' challenges and pairs. Each is for the captains concerned, and for staff."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.booking import orders
from league.booking.facts import roster_for
from league.booking.models import Challenge, Pair
from league.booking.proposal import order_problem
from league.booking.week import Talent
from legion.core.api.fields import Body, Flag, Row, Several, Version
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from legion.engine.bout import MAX_WRESTLERS
from matches.shows.api.fields import NamedSerializer
from matches.shows.finding import show_at
from matches.shows.kinds import OrderType
from roster.accounts.models import Handler
from roster.teams.actions import require_captain
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler

STALE = "Why it can no longer be booked, or blank."


class ChallengeSerializer(serializers.Serializer[Challenge]):
    id = serializers.IntegerField()
    show = serializers.IntegerField(source="show_id")
    challenger = NamedSerializer()
    opponent = NamedSerializer()
    state = serializers.ChoiceField(Challenge.State.values)
    problem = serializers.SerializerMethodField(help_text=STALE)

    def get_problem(self, challenge: Challenge) -> str:
        return orders.challenge_problem(challenge, self.context["roster"])


def _challenge_reply(challenge: Challenge, status: int = 200) -> Response:
    context = {"roster": roster_for(challenge.show)}
    return Response(ChallengeSerializer(challenge, context=context).data, status)


def _challenge_at(viewer: Handler, pk: int) -> Challenge:
    return get_object_or_404(Challenge.objects.visible_to(viewer), pk=pk)


class NewChallengeSerializer(Body):
    challenger = Row(Wrestler.objects.all(), help_text="On the caller's team.")
    opponent = Row(Wrestler.objects.all())


@listing("shows_challenges", "List challenges")
class ChallengeList(ApiList):
    """Those that concern a team that the caller captains. Staff get them all."""

    readers = Who.HANDLERS
    queryset = Challenge.objects.select_related("challenger", "opponent")
    serializer_class = ChallengeSerializer

    def get_queryset(self) -> QuerySet[Challenge]:
        return super().get_queryset().filter(show=self.kwargs["pk"])

    def get_serializer_context(self) -> dict[str, Any]:
        return {"roster": roster_for(show_at(self.kwargs["pk"]))} if self.kwargs else {}

    @operation(
        "shows_challenge",
        "Issue a challenge",
        takes=NewChallengeSerializer,
        gives=ChallengeSerializer,
        status=201,
    )
    def post(self, request: Request, pk: int) -> Response:
        """For a captain, until a Challenge week is announced."""
        show, sent = show_at(pk), self.read(NewChallengeSerializer)
        return _challenge_reply(orders.issue_challenge(actor=self.actor, show=show, **sent), 201)


class ChallengeAnswerSerializer(Body):
    accept = Flag()


class AnswerChallenge(ApiView):
    @operation(
        "challenges_answer",
        "Accept or decline a challenge",
        takes=ChallengeAnswerSerializer,
        gives=ChallengeSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        """For the opponent's captain."""
        challenge, sent = _challenge_at(self.actor, pk), self.read(ChallengeAnswerSerializer)
        orders.answer_challenge(actor=self.actor, challenge=challenge, **sent)
        return _challenge_reply(challenge)


class WithdrawChallenge(ApiView):
    @operation("challenges_withdraw", "Withdraw a challenge", gives=ChallengeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """For the challenger's captain, even once it has been accepted."""
        challenge = _challenge_at(self.actor, pk)
        self.read(Body)
        orders.withdraw_challenge(actor=self.actor, challenge=challenge)
        return _challenge_reply(challenge)


class PairSerializer(serializers.Serializer[Pair]):
    starter = NamedSerializer()
    partner = NamedSerializer()
    problem = serializers.SerializerMethodField(help_text=STALE)

    def get_problem(self, pair: Pair) -> str:
        roster: Mapping[int, Talent] = self.context["roster"]
        return order_problem(
            OrderType.PAIR, roster.get(pair.starter_id), roster.get(pair.partner_id)
        )


class PairsSerializer(serializers.Serializer[Any]):
    pairs = PairSerializer(many=True)
    version = Version("pairs")


class NewPairSerializer(Body):
    starter = Row(Wrestler.objects.all())
    partner = Row(Wrestler.objects.all())


class NewPairsSerializer(Body):
    pairs = Several(NewPairSerializer(), MAX_WRESTLERS)
    version = Version()


class Pairs(ApiView):
    readers = Who.HANDLERS

    @operation("shows_pairs", "Read a team's pairs", gives=PairsSerializer)
    def get(self, request: Request, pk: int, team_pk: int) -> Response:
        """For its captain and staff."""
        show = show_at(pk)
        team = get_object_or_404(Team, pk=team_pk, season=show.season)
        if not self.actor.is_staff:
            require_captain(self.actor, team)
        visible = Pair.objects.visible_to(self.actor).filter(show=show, team=team)
        pairs = {"pairs": visible.select_related("starter", "partner")}
        return Response(PairsSerializer(pairs, context={"roster": roster_for(show)}).data)

    @operation(
        "shows_set_pairs", "Set a team's pairs", takes=NewPairsSerializer, gives=PairsSerializer
    )
    def put(self, request: Request, pk: int, team_pk: int) -> Response:
        """For its captain, until a Synergy week is announced. The rest are paired for them."""
        show = show_at(pk)
        team = get_object_or_404(Team, pk=team_pk, season=show.season)
        pairs = [(one["starter"], one["partner"]) for one in self.read(NewPairsSerializer)["pairs"]]
        with self.unchanged():
            orders.set_pairs(actor=self.actor, show=show, team=team, pairs=pairs)
        return self.get(request, pk, team_pk)
