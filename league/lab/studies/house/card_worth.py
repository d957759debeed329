"""What one card is worth: identical sides meet, and only the first holds it."""

from dataclasses import replace

from league.lab.studies.balance.builds import ALL_ROUNDER
from league.lab.studies.house.setting import Setting
from league.lab.studies.ring_rules import for_sides_of
from league.lab.studies.study import Json
from league.lab.studies.trials import Groups, Trial, study_of_groups
from legion.engine.bout import Bout, Rules
from legion.engine.house.corner import Alignment, Corner
from legion.engine.house.deck import Card, Effect, Holder, When
from legion.engine.house.rules import CardRules
from legion.engine.match_types import MatchType
from legion.engine.wrestler import Wrestler

MATCHES = 4_000
"""To each type of match."""
FAIR_LIMIT = 0.6
_WIDTHS = {MatchType.SINGLES: 1, MatchType.TAG: 2}
_FOUL = Card("A foul", When.FOE_HURT, Effect.DAMAGE, 6, dirty=True)


def types_for(card: Card) -> list[MatchType]:
    needs_a_partner = card.when in (When.TAGGING_IN, When.WITH_PARTNER)
    return [MatchType.TAG] if needs_a_partner else list(_WIDTHS)


def card_bout(card: Card, twin: Wrestler, match_type: MatchType, rules: Rules) -> Bout:
    """Both sides may play the card. One about offences needs some, so each side has two fouls."""
    fouls = (_FOUL,) if card.when is When.CAUGHT or card.effect is Effect.EXCUSE else ()
    corner = Corner(
        alignment=Alignment.FACE if card.holder is Holder.FACES else Alignment.HEEL,
        manager=card.holder is Holder.MANAGED,
        defending=card.holder is Holder.CHAMPIONS,
        cards=twin.corner.cards,
    )
    width, house = _WIDTHS[match_type], rules.house
    sides = tuple(
        tuple(replace(twin, name=f"{side} {place}", corner=corner) for place in range(width))
        for side in ("Holder", "Other")
    )
    shared = 2 * tuple(foul.name for foul in fouls)
    feud = bool(house.cards and house.cards.feud)
    cards = CardRules((card, *fouls), feud=feud, hands=((card.name, *shared), shared))
    rules = replace(rules, house=replace(house, cards=cards))
    return Bout(match_type, sides, rules=for_sides_of(width, rules))


def card_inputs(setting: Setting, card: Card) -> Json:
    """Its name, its copies and the rest of the deck decide nothing, so they cost no new run."""
    alone = CardRules((replace(card, name="The card", copies=1),))
    house = replace(setting.rules.house, cards=alone, orders=False)
    return setting.under(house).inputs | {"matches": MATCHES}


def _groups(inputs: Json) -> Groups:
    setting = Setting.of(inputs)
    [card], twin = (setting.rules.house.cards or CardRules()).deck, setting.wrestler(ALL_ROUNDER)
    return {
        kind.value: [Trial(card_bout(card, twin, kind, setting.rules), "card", inputs["matches"])]
        for kind in types_for(card)
    }


CARD_WORTH = study_of_groups("card-worth", _groups)
