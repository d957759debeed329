"""Orders in advance, and check-ins."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Several, Version
from legion.core.api.reference import MoveSerializer
from legion.core.api.views import ApiList, ApiView, Who, first_shown, listing, operation
from legion.engine.moves import Move
from matches.shows.api.fields import NamedSerializer
from matches.standing_orders import advance, check_ins
from matches.standing_orders import models as models_models
from matches.standing_orders.in_use import own_wrestler, season_with_check_ins, week_with
from matches.standing_orders.models import AdvanceList
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.wrestlers.api.characters import EXAMPLE_LIST, StrategyEntrySerializer
from roster.wrestlers.details import MAX_DRAFT_ENTRIES

IN_ADVANCE = HouseRule.ADVANCE_ORDERS


class AdvanceListSerializer(serializers.Serializer[AdvanceList]):
    show = serializers.IntegerField(source="show_id")
    week = serializers.IntegerField(source="show.week")
    strategy = MoveSerializer(source="strategy_list", many=True)
    problem = serializers.SerializerMethodField(help_text="Why it can't be used now, or null.")
    version = Version("strategy")

    def get_problem(self, filed: AdvanceList) -> str | None:
        return advance.why_unusable(filed) or None


class AdvanceListChangeSerializer(Body):
    strategy = Several(StrategyEntrySerializer(), MAX_DRAFT_ENTRIES)
    version = Version()


@listing("wrestlers_advance_lists", "List what you have filed in advance")
class AdvanceLists(ApiList):
    """For weeks that haven't locked. Only the wrestler's own handler may."""

    readers = Who.HANDLERS
    queryset = AdvanceList.objects.none()
    serializer_class = AdvanceListSerializer

    def get_queryset(self) -> QuerySet[Any]:
        wrestler = own_wrestler(self.actor, self.kwargs["pk"], IN_ADVANCE)
        return advance.lists_to_come(Season.current()).filter(wrestler=wrestler)


class AdvanceListDetail(ApiView):
    """For the wrestler's own handler, until the week locks, where the season has the rule."""

    @operation(
        "shows_file_in_advance",
        "File a list for a week to come",
        takes=AdvanceListChangeSerializer,
        gives=AdvanceListSerializer,
        examples={"A list": {"strategy": EXAMPLE_LIST}},
    )
    def put(self, request: Request, pk: int, wrestler_pk: int) -> Response:
        show = week_with(IN_ADVANCE, pk)
        wrestler = own_wrestler(self.actor, wrestler_pk, IN_ADVANCE)
        moves = [Move(**entry) for entry in self.read(AdvanceListChangeSerializer)["strategy"]]
        mine = show.advance_lists.filter(wrestler=wrestler)
        with self.unchanged(reading=lambda: first_shown(AdvanceListSerializer, mine)):
            filed = advance.file_in_advance(
                actor=self.actor, wrestler=wrestler, show=show, strategy=moves
            )
        return Response(AdvanceListSerializer(filed).data)

    @operation("shows_withdraw_advance_list", "Withdraw a list filed in advance")
    def delete(self, request: Request, pk: int, wrestler_pk: int) -> Response:
        show = week_with(IN_ADVANCE, pk)
        wrestler = own_wrestler(self.actor, wrestler_pk, IN_ADVANCE)
        advance.withdraw_advance_list(actor=self.actor, wrestler=wrestler, show=show)
        return Response(status=204)


class CheckInSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(check_ins.STANDINGS, help_text="The caller's, in this week.")


class CheckIn(ApiView):
    """Where the season asks for weekly check-ins."""

    readers = Who.HANDLERS

    @operation("shows_read_check_in", "See whether you have checked in", gives=CheckInSerializer)
    def get(self, request: Request, pk: int) -> Response:
        show = week_with(HouseRule.CHECK_INS, pk)
        return Response({"state": check_ins.standing_of(self.actor, show)})

    @operation("shows_check_in", "Check in", gives=CheckInSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """For all the caller's wrestlers, from the announcement to the lock."""
        show = week_with(HouseRule.CHECK_INS, pk)
        self.read(Body)
        check_ins.check_in(actor=self.actor, show=show)
        return self.get(request, pk)


class CheckInWeekSerializer(serializers.Serializer[models_models.CheckIn]):
    show = serializers.IntegerField(source="show_id")
    week = serializers.IntegerField(source="show.week")
    state = serializers.ChoiceField(models_models.CheckIn.State.values)


class AttendanceSerializer(serializers.Serializer[check_ins.Attendance]):
    handler = NamedSerializer()
    misses = serializers.IntegerField()
    flag = serializers.CharField(help_text="Why the commissioner was told, or empty.")
    weeks = CheckInWeekSerializer(many=True, help_text="Those that have locked.")


class CheckInDueSerializer(serializers.Serializer[Any]):
    show = serializers.IntegerField()
    handler = NamedSerializer()


class SeasonCheckInsSerializer(serializers.Serializer[Any]):
    due = CheckInDueSerializer(many=True, help_text="Who has yet to check in for an open week.")
    handlers = AttendanceSerializer(many=True)


class SeasonCheckIns(ApiView):
    """Where the season asks for weekly check-ins, or did."""

    readers = Who.HANDLERS

    @operation("seasons_check_ins", "Read a season's check-ins", gives=SeasonCheckInsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Staff get everyone's, and a handler their own."""
        season, viewer = season_with_check_ins(pk), self.actor
        due = [
            {"show": show.pk, "handler": handler}
            for show in filter(check_ins.takes_check_ins, season.shows.all())
            for handler in check_ins.silent(show).order_by("username_key")
            if viewer.is_staff or handler == viewer
        ]
        handlers = check_ins.attendance(season, models_models.CheckIn.objects.visible_to(viewer))
        return Response(SeasonCheckInsSerializer({"due": due, "handlers": handlers}).data)
