"""Card preferences and conditional orders."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Several, Text, Version
from legion.core.api.views import ApiView, Who, operation
from legion.engine.house.cases import MAX_CASE_LENGTH
from legion.engine.house.corner import (
    MAX_CASES,
    MAX_LIST_NAME_LENGTH,
    MAX_OTHER_LISTS,
    Discard,
    Fouls,
)
from legion.engine.house.deck import MAX_CARD_NAME_LENGTH, MAX_CARDS
from legion.engine.house.house_json import HouseReader, orders_to_json, preferences_to_json
from legion.engine.legality import MAX_LIST
from matches.standing_orders.cards import set_card_preferences
from matches.standing_orders.conditional import set_orders, stand_in_notes
from matches.standing_orders.in_use import own_wrestler
from matches.standing_orders.reading_back import read_back
from roster.seasons.house_rules import HouseRule
from roster.wrestlers.api.characters import StrategyEntrySerializer


class CardPreferencesSerializer(Body):
    fouls = serializers.ChoiceField(
        [one.value for one in Fouls],
        allow_null=True,
        help_text="When to play a dirty card. Null: always as a heel, and otherwise until warned.",
    )
    spare = Several(Text(MAX_CARD_NAME_LENGTH), MAX_CARDS, help_text="Cards to keep for discards.")
    discards = Several(
        serializers.ChoiceField([one.value for one in Discard]),
        len(Discard),
        help_text="Most wanted first. One that is left out is never used.",
    )
    version = Version("fouls", "spare", "discards")


class CardPreferences(ApiView):
    """For the wrestler's own handler, while strategy cards are in use."""

    readers = Who.HANDLERS

    @operation(
        "wrestlers_read_card_preferences",
        "Read your wrestler's card preferences",
        gives=CardPreferencesSerializer,
    )
    def get(self, request: Request, pk: int) -> Response:
        wrestler = own_wrestler(self.actor, pk, HouseRule.CARDS)
        return Response(
            CardPreferencesSerializer(preferences_to_json(wrestler.card_preferences)).data
        )

    @operation(
        "wrestlers_set_card_preferences",
        "Set your wrestler's card preferences",
        takes=CardPreferencesSerializer,
        gives=CardPreferencesSerializer,
        examples={
            "A clean fighter": {
                "fouls": "never",
                "spare": [],
                "discards": ["free-kick-out", "sure-thing"],
            }
        },
    )
    def put(self, request: Request, pk: int) -> Response:
        wrestler = own_wrestler(self.actor, pk, HouseRule.CARDS)
        sent = HouseReader().preferences(self.read(CardPreferencesSerializer), "")
        with self.unchanged():
            set_card_preferences(actor=self.actor, wrestler=wrestler, preferences=sent)
        return self.get(request, pk)


class NamedListSerializer(Body):
    name = Text(MAX_LIST_NAME_LENGTH)
    strategy = Several(StrategyEntrySerializer(), MAX_LIST)


class ConditionalOrdersSerializer(Body):
    lists = Several(
        NamedListSerializer(),
        MAX_OTHER_LISTS,
        help_text="Of the same moves as the wrestler's own list, which is called Main.",
    )
    cases = Several(
        Text(MAX_CASE_LENGTH),
        MAX_CASES,
        help_text="Lines such as `case: HP<=30 FOE>20 use Desperation`. The last true one wins.",
    )
    version = Version("lists", "cases")


class CheckedOrdersSerializer(ConditionalOrdersSerializer):
    warnings = serializers.ListField(
        child=serializers.CharField(),
        help_text="Of what never comes into play, and of moves that stand in for dropped ones.",
    )


class ConditionalOrders(ApiView):
    """For the wrestler's own handler, while conditional orders are in use."""

    readers = Who.HANDLERS

    @operation(
        "wrestlers_read_conditional_orders",
        "Read your wrestler's conditional orders",
        gives=CheckedOrdersSerializer,
    )
    def get(self, request: Request, pk: int) -> Response:
        wrestler = own_wrestler(self.actor, pk, HouseRule.ORDERS)
        orders = wrestler.orders
        warnings = [*stand_in_notes(wrestler), *read_back(orders, wrestler.hp).warnings]
        return Response(
            CheckedOrdersSerializer(orders_to_json(orders) | {"warnings": warnings}).data
        )

    @operation(
        "wrestlers_set_conditional_orders",
        "Set your wrestler's conditional orders",
        takes=ConditionalOrdersSerializer,
        gives=CheckedOrdersSerializer,
        examples={"None": {"lists": [], "cases": []}},
    )
    def put(self, request: Request, pk: int) -> Response:
        wrestler = own_wrestler(self.actor, pk, HouseRule.ORDERS)
        sent = HouseReader().orders(self.read(ConditionalOrdersSerializer), "")
        with self.unchanged():
            set_orders(actor=self.actor, wrestler=wrestler, orders=sent)
        return self.get(request, pk)
