"""Who will miss which week."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.booking.absences import declare_absence, withdraw_absence
from league.booking.models import Absence
from legion.core.api.fields import Body
from legion.core.api.lists import FilterSet, IdFilter
from legion.core.api.views import ApiList, ApiView, Who
from matches.shows.api.fields import NamedSerializer
from matches.shows.api.finding import show_at
from roster.wrestlers.models import Wrestler


class AbsenceSerializer(serializers.Serializer[Absence]):
    show = serializers.IntegerField(source="show_id")
    wrestler = NamedSerializer()


class AbsenceFilter(FilterSet):
    season = IdFilter("show__season")
    show = IdFilter()
    wrestler = IdFilter()


@extend_schema_view(get=extend_schema(operation_id="absences_list", summary="List absences"))
class AbsenceList(ApiList):
    """Those of the caller's own wrestlers. Staff get everyone's."""

    readers = Who.HANDLERS
    queryset = Absence.objects.select_related("wrestler").order_by("show", "wrestler")
    serializer_class = AbsenceSerializer
    filterset_class = AbsenceFilter


class AbsenceDetail(ApiView):
    """For the wrestler's handler or staff, until the week locks."""

    @extend_schema(
        operation_id="shows_declare_absence",
        summary="Say that a wrestler will miss a week",
        request=None,
        responses={204: None},
    )
    def put(self, request: Request, pk: int, wrestler_pk: int) -> Response:
        show, wrestler = show_at(pk), get_object_or_404(Wrestler, pk=wrestler_pk)
        self.read(Body)
        declare_absence(actor=self.actor, show=show, wrestler=wrestler)
        return Response(status=204)

    @extend_schema(
        operation_id="shows_withdraw_absence", summary="Withdraw an absence", responses={204: None}
    )
    def delete(self, request: Request, pk: int, wrestler_pk: int) -> Response:
        show, wrestler = show_at(pk), get_object_or_404(Wrestler, pk=wrestler_pk)
        withdraw_absence(actor=self.actor, show=show, wrestler=wrestler)
        return Response(status=204)
