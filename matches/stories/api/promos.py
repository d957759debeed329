"""The promos for a match."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Row
from legion.core.api.views import ApiList, listing, operation
from matches.shows.api.fields import Instant, NamedSerializer
from matches.shows.finding import league_match
from matches.stories.api.drafts import DraftDetailSerializer, draft_reply
from matches.stories.models import MatchPromo
from matches.stories.promos.actions import start_promo
from roster.wrestlers.models import Wrestler


class PromoSerializer(serializers.Serializer[MatchPromo]):
    id = serializers.IntegerField(source="piece_id", help_text="Its text is under `pieces/`.")
    title = serializers.CharField(source="piece.title")
    speaker = NamedSerializer()
    speaks_for = NamedSerializer(help_text="The speaker, or their client or stablemate.")
    posted_at = Instant()


class NewPromoSerializer(Body):
    speaker = Row(Wrestler.objects.all(), required=False, help_text="Needed if you have several.")


@listing("matches_promos", "List a match's promos")
class Promos(ApiList):
    """In the order that they were posted."""

    queryset = MatchPromo.objects.none()
    serializer_class = PromoSerializer

    def get_queryset(self) -> QuerySet[Any]:
        match = league_match(self.request.user, self.kwargs["pk"])
        promos = MatchPromo.objects.published().filter(match=match)
        fields = ("posted_at", "piece__title", "speaker__name", "speaks_for__name")
        return promos.select_related("piece", "speaker", "speaks_for").only(*fields)

    @operation(
        "matches_start_promo",
        "Start a promo for a match",
        takes=NewPromoSerializer,
        gives=DraftDetailSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        """Save it and hand it in under `drafts/`. If one is begun and unposted, that is the reply.

        It is for those in the match, their managers and their stablemates, until the show is out.
        """
        match, sent = league_match(self.actor, pk), self.read(NewPromoSerializer)
        return draft_reply(start_promo(actor=self.actor, match=match, **sent))
