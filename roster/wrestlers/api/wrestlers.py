"""The `wrestlers/` replies."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Version
from legion.core.api.lists import ChoiceFilter, FilterSet, IdFilter, TextFilter, WholeFilter
from legion.core.api.reference import MoveSerializer, PersonSerializer
from legion.core.api.views import ApiList, ApiView, listing, operation
from legion.core.text import name_key
from legion.engine.progression import TOP_LEVEL, Award
from roster.wrestlers.ledger import accounts_of
from roster.wrestlers.models import Wrestler


class AwardSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField([award.value for award in Award])
    hp = serializers.IntegerField()


class WrestlerSeasonSerializer(serializers.Serializer[Any]):
    season = serializers.IntegerField(source="season.pk")
    start_hp = serializers.IntegerField(help_text="With whatever was carried over.")
    hp = serializers.IntegerField()
    awards = AwardSerializer(many=True, help_text="Those that stand, oldest first.")


class SheetFigure(serializers.IntegerField):
    """Null for a character who doesn't wrestle."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, **options)

    def get_attribute(self, instance: Any) -> int | None:
        return super().get_attribute(instance) if instance.wrestles else None


class Defence(SheetFigure):
    def get_attribute(self, instance: Any) -> int | None:
        return instance.defence if instance.has_attributes else None


class WrestlerSerializer(serializers.Serializer[Wrestler]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.ChoiceField(Wrestler.Kind.choices)
    status = serializers.ChoiceField(Wrestler.Status.choices)
    handler = PersonSerializer(allow_null=True)
    hp = SheetFigure()
    level = SheetFigure(help_text="Follows the current HP.")
    highest_level = SheetFigure()
    points = SheetFigure(help_text="Attribute points earned, spent or not.")
    cups = SheetFigure(help_text="Dunn Cups won.")
    unfinished = serializers.SerializerMethodField(
        help_text="They moved in without all of a sheet, and can't be booked until it is finished."
    )

    def get_unfinished(self, wrestler: Wrestler) -> bool:
        return bool(wrestler.lacks)


class WrestlerDetailSerializer(WrestlerSerializer):
    former_names = serializers.ListField(child=serializers.CharField(), help_text="Oldest first.")
    strength = SheetFigure()
    speed = SheetFigure()
    agility = SheetFigure()
    defence = Defence()
    unspent_points = SheetFigure()
    finisher = serializers.CharField()
    moves = MoveSerializer(many=True, help_text="By level, which says nothing of the list.")
    seasons = serializers.SerializerMethodField(help_text="Oldest first.")
    version = Version("status", "strength", "speed", "agility")

    @extend_schema_field(WrestlerSeasonSerializer(many=True))
    def get_seasons(self, wrestler: Wrestler) -> Any:
        return WrestlerSeasonSerializer(accounts_of(wrestler), many=True).data


class WrestlerFilter(FilterSet):
    kind = ChoiceFilter(choices=[*Wrestler.Kind.choices, ("all", "All")], method="of_kind")
    status = ChoiceFilter(choices=Wrestler.Status.choices)
    handler = IdFilter()
    level = WholeFilter(least=1, most=TOP_LEVEL)
    q = TextFilter(method="named", help_text="Part of a name.")

    def named(self, rows: QuerySet[Wrestler], name: str, part: str) -> QuerySet[Wrestler]:
        return rows.filter(name_key__contains=name_key(part))

    def of_kind(self, rows: QuerySet[Wrestler], name: str, kind: str) -> QuerySet[Wrestler]:
        return rows if kind == "all" else rows.filter(kind=kind)


@listing("wrestlers_list", "List the roster")
class WrestlerList(ApiList):
    """Oldest first. Only characters who wrestle, unless `kind` says otherwise."""

    queryset = Wrestler.objects.select_related("handler").order_by("pk")
    serializer_class = WrestlerSerializer
    filterset_class = WrestlerFilter

    def get_queryset(self) -> QuerySet[Wrestler]:
        everyone = super().get_queryset()
        asked = self.request.query_params.get("kind")
        return everyone if asked else everyone.filter(kind=Wrestler.Kind.WRESTLER)


class WrestlerDetail(ApiView):
    @operation("wrestlers_read", "Read a character", gives=WrestlerDetailSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """With the public sheet, and the HP and awards of each season."""
        return Response(WrestlerDetailSerializer(get_object_or_404(Wrestler, pk=pk)).data)
