"""Who will miss which week."""

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.booking.absences import declare_absence, withdraw_absence
from league.booking.away import come_back, go_away
from league.booking.models import Absence
from legion.core.api.fields import Body, Version
from legion.core.api.lists import FilterSet, IdFilter
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from matches.shows.api.fields import NamedSerializer
from matches.shows.finding import show_at
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler


class AbsenceSerializer(serializers.Serializer[Absence]):
    show = serializers.IntegerField(source="show_id")
    wrestler = NamedSerializer()


class AbsenceFilter(FilterSet):
    season = IdFilter("show__season")
    show = IdFilter()
    wrestler = IdFilter()


@listing("absences_list", "List absences")
class AbsenceList(ApiList):
    """Those of the caller's own wrestlers. Staff get everyone's."""

    readers = Who.HANDLERS
    queryset = Absence.objects.select_related("wrestler").order_by("show", "wrestler")
    serializer_class = AbsenceSerializer
    filterset_class = AbsenceFilter


class AbsenceDetail(ApiView):
    """For the wrestler's handler or staff, until the week locks."""

    @operation("shows_declare_absence", "Say that a wrestler will miss a week")
    def put(self, request: Request, pk: int, wrestler_pk: int) -> Response:
        show, wrestler = show_at(pk), get_object_or_404(Wrestler, pk=wrestler_pk)
        self.read(Body)
        declare_absence(actor=self.actor, show=show, wrestler=wrestler)
        return Response(status=204)

    @operation("shows_withdraw_absence", "Withdraw an absence")
    def delete(self, request: Request, pk: int, wrestler_pk: int) -> Response:
        show, wrestler = show_at(pk), get_object_or_404(Wrestler, pk=wrestler_pk)
        withdraw_absence(actor=self.actor, show=show, wrestler=wrestler)
        return Response(status=204)


class AwaySerializer(serializers.Serializer[Handler]):
    away_from = serializers.DateField(allow_null=True)
    away_until = serializers.DateField(allow_null=True)
    version = Version("away_from", "away_until")


class AwayDatesSerializer(Body):
    away_from = serializers.DateField(help_text="The first day, by the league's clocks.")
    away_until = serializers.DateField(help_text="The last day.")
    version = Version()


class Away(ApiView):
    """It covers all the caller's wrestlers, on every show between the dates."""

    readers = Who.HANDLERS

    @operation("me_read_away", "Read your time away", gives=AwaySerializer)
    def get(self, request: Request) -> Response:
        return Response(AwaySerializer(self.actor).data)

    @operation(
        "me_go_away", "Say that you are away", takes=AwayDatesSerializer, gives=AwaySerializer
    )
    def put(self, request: Request) -> Response:
        dates = self.read(AwayDatesSerializer)
        with self.unchanged(self.actor):
            go_away(actor=self.actor, **dates)
        return self.get(request)

    @operation("me_come_back", "End your time away")
    def delete(self, request: Request) -> Response:
        come_back(actor=self.actor)
        return Response(status=204)
