"""House rules and corners as JSON values, in the format of docs/command-line.md.

A key is written only for a rule that is on, and only for what differs from a plain corner.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from legion.engine.house.corner import (
    MAX_CASES,
    MAX_OTHER_LISTS,
    PLAIN_CORNER,
    Alignment,
    CardPreferences,
    Corner,
    Discard,
    Fouls,
    NamedList,
    Orders,
)
from legion.engine.house.deck import MAX_CARDS, STARTER_DECK, Card, Effect, Holder, When
from legion.engine.house.legality import MAX_HAND
from legion.engine.house.registry import RING_RULES
from legion.engine.house.rules import (
    MAX_REFEREES,
    STARTER_REFEREES,
    Billing,
    CardRules,
    HouseRules,
    Referee,
    Strictness,
)
from legion.engine.json_reader import MISSING, JsonReader
from legion.engine.strategy_json import read_strategy, strategy_to_json

_SWITCHES = [rule.key for rule in RING_RULES if rule.usual is True]
HOUSE_KEYS = tuple(rule.key for rule in RING_RULES)
SECRET_CORNER_KEYS = ("cards", "orders")
"""As secret as the strategy list."""
CORNER_KEYS = ("alignment", "manager", "defending", "level", *SECRET_CORNER_KEYS)
_MOST_HANDS = 100

Json = dict[str, Any]


def house_to_json(house: HouseRules) -> Json:
    data: Json = {}
    if cards := house.cards:
        data["cards"] = {
            "billing": cards.billing.value,
            "feud": cards.feud,
            "deck": deck_to_json(cards.deck),
        }
        if cards.hands is not None:
            data["cards"]["hands"] = [list(hand) for hand in cards.hands]
    if house.referees:
        data["referees"] = referees_to_json(house.referees)
    if house.time_limit is not None:
        data["time_limit"] = house.time_limit
    return data | {switch: True for switch in _SWITCHES if getattr(house, switch)}


def deck_to_json(deck: Iterable[Card]) -> list[Json]:
    return [
        asdict(card)
        | {"when": card.when.value, "effect": card.effect.value, "holder": card.holder.value}
        for card in deck
    ]


def referees_to_json(referees: Iterable[Referee]) -> list[Json]:
    return [{"name": one.name, "strictness": one.strictness.value} for one in referees]


def corner_to_json(corner: Corner) -> Json:
    if corner == PLAIN_CORNER:
        return {}
    data = {
        "alignment": corner.alignment.value,
        "manager": corner.manager,
        "defending": corner.defending,
        "level": corner.level,
        "cards": preferences_to_json(corner.cards),
        "orders": orders_to_json(corner.orders),
    }
    return {key: data[key] for key in data if getattr(corner, key) != getattr(PLAIN_CORNER, key)}


def preferences_to_json(preferences: CardPreferences) -> Json:
    return {
        "fouls": preferences.fouls and preferences.fouls.value,
        "spare": list(preferences.spare),
        "discards": [discard.value for discard in preferences.discards],
    }


def orders_to_json(orders: Orders) -> Json:
    lists = [{"name": one.name, "strategy": strategy_to_json(one.strategy)} for one in orders.lists]
    return {"lists": lists, "cases": list(orders.cases)}


class HouseReader(JsonReader):
    """Checks shapes. `house/legality.py` checks the rules."""

    def house(self, fields: Mapping[str, object]) -> HouseRules:
        """`fields` has each of `HOUSE_KEYS`."""
        limit = fields["time_limit"]
        return HouseRules(
            cards=self.card_rules(fields["cards"], "rules.cards"),
            referees=self.referees(fields["referees"], "rules.referees"),
            time_limit=None if limit is MISSING else self.number(limit, "rules.time_limit"),
            **{switch: bool(self.flag(fields[switch], f"rules.{switch}")) for switch in _SWITCHES},
        )

    def card_rules(self, data: object, path: str) -> CardRules | None:
        if data is MISSING or isinstance(data, bool):
            return CardRules() if data is True else None
        fields = self.fields(data, path, (), ("deck", "billing", "feud", "hands"))
        hands = None
        if fields["hands"] is not MISSING:
            hands = tuple(
                self.texts(hand, where, "card names", MAX_HAND)
                for hand, where in self.each(fields["hands"], f"{path}.hands", "hands", _MOST_HANDS)
            )
        return CardRules(
            self.deck(fields["deck"], f"{path}.deck"),
            self.choice(fields["billing"], f"{path}.billing", Billing.MID_CARD),
            bool(self.flag(fields["feud"], f"{path}.feud")),
            hands,
        )

    def deck(self, data: object, path: str) -> tuple[Card, ...]:
        if data is MISSING:
            return STARTER_DECK
        return tuple(self.card(*one) for one in self.each(data, path, "cards", MAX_CARDS))

    def card(self, data: object, path: str) -> Card:
        optional = ("amount", "holder", "dirty", "copies")
        fields = self.fields(data, path, ("name", "when", "effect"), optional)
        return Card(
            self.text(fields["name"], f"{path}.name"),
            self.choice(fields["when"], f"{path}.when", When.HURT),
            self.choice(fields["effect"], f"{path}.effect", Effect.DAZE),
            self.number(fields["amount"], f"{path}.amount"),
            self.choice(fields["holder"], f"{path}.holder", Holder.ANYONE),
            bool(self.flag(fields["dirty"], f"{path}.dirty")),
            self.number(fields["copies"], f"{path}.copies", 1),
        )

    def referees(self, data: object, path: str) -> tuple[Referee, ...]:
        if data is MISSING or isinstance(data, bool):
            return STARTER_REFEREES if data is True else ()
        return tuple(self.referee(*one) for one in self.each(data, path, "referees", MAX_REFEREES))

    def referee(self, data: object, path: str) -> Referee:
        fields = self.fields(data, path, ("name", "strictness"), ())
        return Referee(
            self.text(fields["name"], f"{path}.name"),
            self.choice(fields["strictness"], f"{path}.strictness", Strictness.FAIR),
        )

    def corner(self, fields: Mapping[str, object], path: str) -> Corner:
        """`fields` has each of `CORNER_KEYS`."""
        if all(fields[key] is MISSING for key in CORNER_KEYS):
            return PLAIN_CORNER
        level = fields["level"]
        return Corner(
            self.choice(fields["alignment"], f"{path}.alignment", Alignment.TWEENER),
            bool(self.flag(fields["manager"], f"{path}.manager")),
            bool(self.flag(fields["defending"], f"{path}.defending")),
            None if level is MISSING else self.number(level, f"{path}.level", 1),
            self.preferences(fields["cards"], f"{path}.cards"),
            self.orders(fields["orders"], f"{path}.orders"),
        )

    def preferences(self, data: object, path: str) -> CardPreferences:
        fields = self.fields(data, path, (), ("fouls", "spare", "discards"))
        fouls, discards = None, tuple(Discard)
        if fields["fouls"] is not MISSING:
            fouls = self.choice(fields["fouls"], f"{path}.fouls", Fouls.NEVER)
        if fields["discards"] is not MISSING:
            given = self.each(fields["discards"], f"{path}.discards", "discards", len(Discard))
            discards = tuple(self.choice(*one, Discard.HAIR) for one in given)
        spare = self.texts(fields["spare"], f"{path}.spare", "card names", MAX_CARDS)
        return CardPreferences(fouls, spare, discards)

    def orders(self, data: object, path: str) -> Orders:
        fields = self.fields(data, path, (), ("lists", "cases"))
        lists = self.each(fields["lists"], f"{path}.lists", "lists", MAX_OTHER_LISTS)
        return Orders(
            tuple(self.named_list(*one) for one in lists),
            self.texts(fields["cases"], f"{path}.cases", "lines", MAX_CASES),
        )

    def named_list(self, data: object, path: str) -> NamedList:
        fields = self.fields(data, path, ("name", "strategy"), ())
        return NamedList(
            self.text(fields["name"], f"{path}.name"),
            read_strategy(self, fields["strategy"], f"{path}.strategy"),
        )
