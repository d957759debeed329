"""The `wrestlers/` replies."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_view
from rest_framework import generics, serializers

from legion.engine.progression import Award
from roster.ledger import accounts_of
from roster.models import Wrestler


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


class WrestlerSerializer(serializers.Serializer[Wrestler]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.ChoiceField(Wrestler.Kind.choices)
    status = serializers.ChoiceField(Wrestler.Status.choices)
    hp = SheetFigure()
    level = SheetFigure(help_text="Follows the current HP.")
    highest_level = SheetFigure()
    points = SheetFigure(help_text="Attribute points earned, spent or not.")
    cups = SheetFigure(help_text="Dunn Cups won.")


class WrestlerDetailSerializer(WrestlerSerializer):
    seasons = serializers.SerializerMethodField(help_text="Oldest first.")

    @extend_schema_field(WrestlerSeasonSerializer(many=True))
    def get_seasons(self, wrestler: Wrestler) -> Any:
        return WrestlerSeasonSerializer(accounts_of(wrestler), many=True).data


class KindSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(
        [*Wrestler.Kind.values, "all"], default=Wrestler.Kind.WRESTLER.value
    )


@extend_schema_view(get=extend_schema(parameters=[KindSerializer]))
class WrestlerList(generics.ListAPIView[Wrestler]):
    """The roster, oldest first. Only characters who wrestle, unless `kind` says otherwise."""

    serializer_class = WrestlerSerializer

    def get_queryset(self) -> QuerySet[Wrestler]:
        asked = KindSerializer(data=self.request.query_params)
        asked.is_valid(raise_exception=True)
        kind, everyone = asked.validated_data["kind"], Wrestler.objects.order_by("pk")
        return everyone if kind == "all" else everyone.filter(kind=kind)


class WrestlerDetail(generics.RetrieveAPIView[Wrestler]):
    """One character, with the HP and awards of each season."""

    queryset = Wrestler.objects.all()
    serializer_class = WrestlerDetailSerializer
