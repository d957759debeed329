import pytest

from legion.engine.bout_json import bout_from_json, bout_to_json
from legion.engine.errors import RuleError
from legion.engine.house.deck import STARTER_DECK
from tests.engine.bouts import example_json

CARD = {"name": "Mist", "when": "hurt", "effect": "daze"}


def with_rules(**rules):
    return bout_from_json(example_json() | {"rules": rules})


def test_true_stands_for_the_starter_deck_and_referees_which_are_then_written_out():
    rules = bout_to_json(with_rules(cards=True, referees=True, stamina=False))["rules"]
    assert [card["name"] for card in rules["cards"]["deck"]] == [c.name for c in STARTER_DECK]
    assert [one["strictness"] for one in rules["referees"]] == ["loose", "fair", "strict"]
    assert "stamina" not in rules


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"stamina": "yes"}, "rules.stamina must be true or false"),
        ({"stamena": True}, 'Did you mean "stamina"?'),
        ({"time_limit": 0}, "from 5 to 10,000 turns"),
        ({"cards": {"deck": []}}, "it needs 1 to 40"),
        ({"cards": {"deck": [CARD] * 41}}, "the limit is 40"),
        ({"cards": {"deck": [CARD, CARD | {"name": "MIST"}]}}, 'Two cards are called "MIST"'),
        ({"cards": {"deck": [CARD | {"name": "a\nb"}]}}, "line break"),
        ({"cards": {"deck": [CARD | {"copies": 6}]}}, "it can have 1 to 5"),
        ({"cards": {"deck": [CARD | {"effect": "damage"}]}}, "amounts: 4, 6, 8, 10, 12"),
        ({"cards": {"deck": [CARD | {"amount": 4}]}}, "takes none"),
        ({"cards": {"deck": [CARD | {"effect": "advantage"}]}}, "would do nothing"),
        ({"cards": {"deck": [CARD | {"when": "hurts"}]}}, 'deck[0].when can\'t be "hurts"'),
        ({"cards": {"hands": [["Hot Tag"]]}}, "a hand for each of the 2 sides"),
        ({"cards": {"hands": [["Mist"], []]}}, "isn't in the deck"),
        ({"referees": [{"name": "Ref"}]}, 'rules.referees[0] has no "strictness"'),
    ],
)
def test_wrong_house_rules_name_their_cause(rules, cause):
    with pytest.raises(RuleError) as refusal:
        with_rules(**rules)
    assert cause in str(refusal.value)
