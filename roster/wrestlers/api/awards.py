"""The HP awards in the ledger, and those that staff give or revoke by hand."""

from secrets import token_urlsafe

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import IdempotencyKey, ReasonSerializer, Row
from legion.core.api.lists import ChoiceFilter, FilterSet, FlagFilter, IdFilter
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from legion.engine.progression import Award
from roster.wrestlers.awards import give_award, revoke_award
from roster.wrestlers.models import LedgerEntry, Wrestler

KINDS = [award.value for award in Award]
AWARDS = LedgerEntry.objects.filter(kind__in=KINDS).select_related("revocation")


class HpAwardSerializer(serializers.Serializer[LedgerEntry]):
    id = serializers.IntegerField()
    wrestler = serializers.IntegerField(source="wrestler_id")
    season = serializers.IntegerField(source="season_id")
    kind = serializers.ChoiceField(KINDS)
    hp = serializers.IntegerField()
    note = serializers.CharField()
    at = serializers.DateTimeField()
    revoked = serializers.SerializerMethodField()

    def get_revoked(self, entry: LedgerEntry) -> bool:
        return hasattr(entry, "revocation")


class HpAwardGiftSerializer(ReasonSerializer):
    wrestler = Row(Wrestler.objects.all())
    kind = serializers.ChoiceField(KINDS)
    idempotency_key = IdempotencyKey()


class AwardFilter(FilterSet):
    wrestler = IdFilter()
    season = IdFilter()
    kind = ChoiceFilter(choices=[(kind, kind) for kind in KINDS])
    revoked = FlagFilter("revocation", lookup_expr="isnull", exclude=True)


@listing("awards_list", "List HP awards")
class AwardList(ApiList):
    """Oldest first."""

    writers = Who.STAFF
    queryset = AWARDS
    serializer_class = HpAwardSerializer
    filterset_class = AwardFilter

    @operation(
        "awards_give",
        "Give an award by hand",
        takes=HpAwardGiftSerializer,
        gives=HpAwardSerializer,
        status=201,
        examples={
            "For a promo": {
                "wrestler": 1,
                "kind": "weekly",
                "reason": "The best promo of the week.",
            }
        },
    )
    def post(self, request: Request) -> Response:
        """It counts in the current season. A booker can give only `weekly`."""
        sent = self.read(HpAwardGiftSerializer)
        entry = give_award(
            actor=self.actor,
            wrestler=sent["wrestler"],
            award=Award(sent["kind"]),
            reason=sent["reason"],
            form_token=sent.get("idempotency_key") or token_urlsafe(),
        )
        return Response(HpAwardSerializer(entry).data, 201)


class Revoke(ApiView):
    writers = Who.STAFF

    @operation("awards_revoke", "Revoke an award", takes=ReasonSerializer, gives=HpAwardSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """It stays in the ledger, marked. If it brought a level, those points are taken back."""
        entry = get_object_or_404(AWARDS, pk=pk)
        revoke_award(actor=self.actor, entry=entry, **self.read(ReasonSerializer))
        return Response(HpAwardSerializer(AWARDS.get(pk=pk)).data)
