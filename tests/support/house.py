"""Setting a `fed` up for the ring's house rules."""

from legion.engine.house.corner import CardPreferences, NamedList, Orders
from legion.engine.house.deck import Card, Effect, When
from legion.engine.house.house_json import deck_to_json, orders_to_json, preferences_to_json
from roster.seasons.house_rules import IN_THE_RING

EVERY_RING_RULE = [rule.value for rule in IN_THE_RING]
SECRET_LIST, SECRET_SPARE = "Plan Nine", "Ace in the Hole"
SUCKER_PUNCH = Card("Sucker Punch", When.BEFORE_THE_BELL, Effect.DAMAGE, 4, dirty=True, copies=5)
NOTHING_BUT_FOULS = {
    "deck": deck_to_json([SUCKER_PUNCH]),
    "referees": [{"name": "Hawkeye", "strictness": "strict"}],
}


def give_standing_orders(wrestler, case="TURN>9000"):
    """By default the list is never switched to, so no transcript names it."""
    other = NamedList(SECRET_LIST, tuple(reversed(wrestler.strategy_list)))
    wrestler.stored_orders = orders_to_json(Orders((other,), (f"case: {case} use {SECRET_LIST}",)))
    wrestler.stored_preferences = preferences_to_json(CardPreferences(spare=(SECRET_SPARE,)))
    wrestler.save()


def turn_heel(*wrestlers):
    for wrestler in wrestlers:
        wrestler.alignment = "heel"
        wrestler.save()
