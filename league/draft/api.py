"""The draft board, and what a captain does at it."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.draft.models import RankedChoice, RankedList
from league.draft.picks import best_placed_first, make_pick, set_ranked_list
from league.draft.placing import MAX_RANKED, placing_of
from league.draft.stages import Stage, stage_of
from league.draft.turns import Turn, draft_of, turns_to_come
from legion.core.api.fields import Body, Flag, Row, Several, Version, Whole
from legion.core.api.views import ApiView, Who, operation
from matches.shows.api.fields import MOST_PLACES, Instant, NamedSerializer
from roster.seasons.models import Season
from roster.teams.actions import free_agents, require_captain
from roster.teams.models import Membership, Team
from roster.wrestlers.models import Wrestler


class TurnSerializer(serializers.Serializer[Turn]):
    number = serializers.IntegerField()
    team = NamedSerializer()
    deadline = Instant(allow_null=True)


class PickSerializer(serializers.Serializer[Membership]):
    number = serializers.IntegerField(source="pick")
    team = NamedSerializer()
    wrestler = NamedSerializer()


class DraftBoardSerializer(serializers.Serializer[Any]):
    stage = serializers.ChoiceField([stage.value for stage in Stage])
    turns = TurnSerializer(many=True, help_text="To come. While `picking`, the first is now.")
    picks = PickSerializer(many=True, help_text="As they were made, whoever has moved since.")
    pool = NamedSerializer(many=True, help_text="Free agents, the best placed first.")


def _board_reply(season: Season) -> Response:
    begun = draft_of(season)
    picks = season.memberships.filter(pick__isnull=False).order_by("pick")
    pool = [] if season.finished_at else list(free_agents(season))
    board = {
        "stage": stage_of(season).value,
        "turns": turns_to_come(begun) if begun else [],
        "picks": picks.select_related("team", "wrestler"),
        "pool": best_placed_first(pool, placing_of(season)),
    }
    return Response(DraftBoardSerializer(board).data)


class DraftBoard(ApiView):
    @operation("seasons_draft", "Read the draft board", gives=DraftBoardSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return _board_reply(get_object_or_404(Season, pk=pk))


class NewPickSerializer(Body):
    wrestler = Row(Wrestler.objects.all())
    number = Whole(
        1, MOST_PLACES, help_text="The pick that is meant: a team may have two in a row."
    )


class Pick(ApiView):
    @operation(
        "teams_pick", "Make a draft pick", takes=NewPickSerializer, gives=DraftBoardSerializer
    )
    def post(self, request: Request, pk: int) -> Response:
        """For the team's captain, or the commissioner."""
        team = get_object_or_404(Team, pk=pk)
        make_pick(actor=self.actor, team=team, **self.read(NewPickSerializer))
        return _board_reply(team.season)


class RankedListSerializer(Body):
    wrestlers = Several(Row(Wrestler.objects.all()), MAX_RANKED, help_text="Best first.")
    at_once = Flag(default=False, help_text="Pick from it as soon as the turn comes.")
    version = Version("wrestlers", "at_once")


class TeamRankedList(ApiView):
    """For the team's captain. The commissioner may file one, but reads only their own."""

    readers = Who.HANDLERS

    @operation("teams_ranked_list", "Read a ranked list", gives=RankedListSerializer)
    def get(self, request: Request, pk: int) -> Response:
        team = get_object_or_404(Team, pk=pk)
        require_captain(self.actor, team)
        own = RankedList.objects.visible_to(self.actor).filter(team=team)
        choices = RankedChoice.objects.filter(ranked_list__in=own)
        ranked = {
            "wrestlers": list(choices.values_list("wrestler", flat=True)),
            "at_once": own.filter(at_once=True).exists(),
        }
        return Response(RankedListSerializer(ranked).data)

    @operation(
        "teams_set_ranked_list",
        "Set a ranked list",
        takes=RankedListSerializer,
        gives=RankedListSerializer,
    )
    def put(self, request: Request, pk: int) -> Response:
        team = get_object_or_404(Team, pk=pk)
        sent = self.read(RankedListSerializer)
        with self.unchanged():
            set_ranked_list(actor=self.actor, team=team, **sent)
        return self.get(request, pk)
