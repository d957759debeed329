"""What docs/help/house-rules.md quotes from the engine is the engine's own."""

from legion.engine.house import move_kinds
from legion.engine.house.deck import STARTER_DECK


def test_the_starter_deck_and_the_kinds_of_move(pytestconfig):
    page = (pytestconfig.rootpath / "docs/help/house-rules.md").read_text(encoding="utf-8")
    assert "\n".join(f"| {card.name} | {card.words} |" for card in STARTER_DECK) in page
    kinds = [move_kinds._HOLD, move_kinds._NOT_A_HOLD, *(words for _, words in move_kinds._MARKS)]
    assert [kind for kind in kinds if kind.pattern not in page.replace("\\|", "|")] == []
