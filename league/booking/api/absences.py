"""Who will miss which week."""

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.booking.absences import declare_absence, withdraw_absence
from league.booking.models import Absence
from legion.core.api.fields import Body
from legion.core.api.lists import FilterSet, IdFilter
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from matches.shows.api.fields import NamedSerializer
from matches.shows.finding import show_at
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
