"""What each starter card and each discard is worth at most, and what each house rule does.

Exits 1 if holding one card moves a match between identical wrestlers past 60-40, or if the Lab
charges a rule less than half of its cost. It takes some minutes: uv run python benchmarks/cards.py
"""

import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from league.lab.studies.balance.builds import ALL_ROUNDER, Build, list_from
from league.lab.studies.balance.figures import Figure, share
from league.lab.studies.house import survey
from league.lab.studies.house.card_worth import card_bout, types_for
from league.lab.studies.house.effects import effect_between, is_lopsided, worth_of_an_order
from league.lab.studies.house.setting import Setting
from league.lab.studies.ring_rules import work_factor
from legion.engine.bout import Bout, Rules
from legion.engine.house.corner import CardPreferences, Corner, Discard
from legion.engine.house.deck import STARTER_DECK, Card, Effect, When
from legion.engine.house.rules import STARTER_REFEREES, CardRules, HouseRules
from legion.engine.match_types import MatchType
from legion.engine.odds import count_wins

SCREENING_MATCHES = 1_000
FINALISTS = 2
MATCHES = 6_000
HPS = (60, 90)
BUILDS = {
    "balanced": (ALL_ROUNDER, None),
    "STR 8 on level 1": (Build(8, 3, 3), 1),
    "level 4": (ALL_ROUNDER, 4),
    "level 5": (ALL_ROUNDER, 5),
}
LEAST_CHARGED = 0.5

STANDARD = Setting(Rules(), HPS[0], {})
# No referee, so that a foul costs nothing, and a feud, so that every discard is open.
AT_THEIR_BEST = HouseRules(cards=CardRules(feud=True))
SPARE = Card("Spare", When.HURT, Effect.DAZE)
DISCARD_TYPES = {
    Discard.FREE_KICK_OUT: [MatchType.SINGLES],
    Discard.PIN_SAVE: [MatchType.TAG],
    Discard.DOUBLE_TEAM: [MatchType.TAG],
}
RULES = {
    "Strategy cards": HouseRules(cards=CardRules()),
    "Cards and referees": HouseRules(cards=CardRules(), referees=STARTER_REFEREES),
    "A time limit of 40": HouseRules(time_limit=40),
    "Stamina": HouseRules(stamina=True),
    "Conditions": HouseRules(conditions=True),
    "The arena": HouseRules(arena=True),
    "All of them": HouseRules(CardRules(), False, STARTER_REFEREES, 40, True, True, True),
}


def bouts_with(
    card: Card, types: list[MatchType], preferences: CardPreferences
) -> Iterator[tuple[str, Bout]]:
    referees = STARTER_REFEREES if card.effect is Effect.EXCUSE else ()
    rules = Rules(house=replace(AT_THEIR_BEST, referees=referees))
    for (name, (build, level)), hp, kind in product(BUILDS.items(), HPS, types):
        twin = STANDARD.wrestler(build, list_from([level], {}) if level else ())
        twin = replace(twin, hp=hp, corner=Corner(cards=preferences))
        yield f"{name}, {hp} HP, {kind}", card_bout(card, twin, kind, rules)


def most_worth(bouts: dict[str, Bout]) -> tuple[str, Figure]:
    """The cases that look strongest are flattered by their dice, so they roll again on fresh."""

    def worth(case: str, seed: str, matches: int) -> Figure:
        return share(count_wins(bouts[case], seed, 0, matches))

    ranked = sorted(bouts, key=lambda case: -worth(case, "screening", SCREENING_MATCHES).value)
    finals = {case: worth(case, "final", MATCHES) for case in ranked[:FINALISTS]}
    return max(finals.items(), key=lambda final: final[1].value)


def cards_are_fair() -> bool:
    held = {
        card.name: bouts_with(card, types_for(card), CardPreferences()) for card in STARTER_DECK
    }
    for use in Discard:
        types = DISCARD_TYPES.get(use, types_for(SPARE))
        only = CardPreferences(spare=(SPARE.name,), discards=(use,))
        held[f"Discard: {use.label}"] = bouts_with(SPARE, types, only)
    verdicts = []
    for name, bouts in held.items():
        case, figure = most_worth(dict(bouts))
        verdicts.append("PAST 60-40" if is_lopsided(figure) else "ok")
        print(f"{name:26} {figure}  {case:34} {verdicts[-1]}", flush=True)
    return set(verdicts) == {"ok"}


def rules_are_charged_for() -> bool:
    def timed(house: HouseRules) -> tuple[dict[str, object], float]:
        start = time.process_time()
        result = survey.SURVEY.complete(STANDARD.under(house).inputs | {"matches": survey.MATCHES})
        return result, time.process_time() - start

    standard, standard_time = timed(HouseRules())
    charged = []
    for name, house in RULES.items():
        result, seconds = timed(house)
        effect, cost = effect_between(standard, result), seconds / standard_time
        charged.append(work_factor(house) >= LEAST_CHARGED * cost)
        print(f"\n{name}: {effect.words}")
        print(f"  CPU: {cost:.1f} times the standard rules; charged as {work_factor(house):.1f}")
        for change in effect.changes:
            print(f"  {change.label:32} {' to '.join(change.cells)}", flush=True)
    orders = STANDARD.under(HouseRules(orders=True)).inputs | {"matches": survey.ORDER_MATCHES}
    print(f"\nConditional orders: {worth_of_an_order(survey.ORDER_WORTH.complete(orders)).words}")
    return all(charged)


if __name__ == "__main__":
    sys.exit(not all([cards_are_fair(), rules_are_charged_for()]))
