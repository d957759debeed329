"""How singles matches go under one set of rules. A rule's effect is the gap between two surveys.

Each group of matches sets a kind of challenger against a field of plausible newcomers, who have a
mixed list. Faces, heels and tweeners take part, at every place on the card.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice

from league.lab.studies.balance.builds import STARTING_BUILDS, Build, list_from, with_points
from league.lab.studies.house.setting import Setting
from league.lab.studies.study import Json
from league.lab.studies.trials import Groups, Trial, study_of_groups
from legion.engine.bout import Bout
from legion.engine.checks import chance_to_land
from legion.engine.house.corner import Alignment, Corner, NamedList, Orders
from legion.engine.house.rules import Billing
from legion.engine.legality import MAX_HP
from legion.engine.match import DANGER_HP
from legion.engine.match_types import MatchType
from legion.engine.progression import POINTS_PER_LEVEL
from legion.engine.wrestler import Wrestler

FIELD = [build for build in STARTING_BUILDS if min(build) >= 3]
FAVOURITES_HP = 10
SENSIBLE_ORDER = f"case: FOE<={DANGER_HP} use Sure"
MATCHES = 2_880
"""To a group."""
ORDER_MATCHES = 12_000
_PAIRINGS = 36

Challenger = Callable[[Build], Wrestler]


def _against_the_field(
    setting: Setting, name: str, challenger: Challenger, matches: int
) -> list[Trial]:
    """Every alignment meets every alignment at every billing."""
    trials = []
    sides, billings, house = list(Alignment), list(Billing), setting.rules.house
    for number, build in enumerate(islice(cycle(FIELD), _PAIRINGS)):
        rival = setting.wrestler(FIELD[(number * 7 + 3) % len(FIELD)])
        ours, theirs = Corner(sides[number % 3]), Corner(sides[number // 3 % 3])
        pair = (
            (replace(challenger(build), name="Challenger", corner=ours),),
            (replace(rival, name="Field", corner=theirs),),
        )
        cards = house.cards and replace(house.cards, billing=billings[number // 9])
        rules = setting.under(replace(house, cards=cards)).rules
        bout = Bout(MatchType.SINGLES, pair, rules=rules)
        trials.append(Trial(bout, f"{name}/{number}", max(1, matches // _PAIRINGS)))
    return trials


def _survey_groups(inputs: Json) -> Groups:
    setting = Setting.of(inputs)

    def favourite(build: Build) -> Wrestler:
        grown = with_points(build, POINTS_PER_LEVEL, setting.rules.check, setting.caps)
        return replace(setting.wrestler(grown), hp=min(MAX_HP, setting.hp + FAVOURITES_HP))

    def specialist(level: int) -> Challenger:
        def favouring(build: Build) -> Wrestler:
            levels = sorted(setting.ranked_levels(build), key=lambda one: one != level)
            return setting.wrestler(build, list_from(levels, setting.caps))

        return favouring

    challengers: dict[str, Challenger] = {"even": setting.wrestler, "favourite": favourite}
    challengers |= {f"level {level}": specialist(level) for level in setting.levels}
    return {
        name: _against_the_field(setting, name, challenger, inputs["matches"])
        for name, challenger in challengers.items()
    }


def _order_groups(inputs: Json) -> Groups:
    """Twins, each with the list that promises most. One turns to their surest moves at the end."""
    setting = Setting.of(inputs)
    trials = []
    for number, build in enumerate(FIELD):
        ranked = setting.ranked_levels(build)
        plain = setting.wrestler(build, setting.mixed_list_led_by(ranked))
        lands = {one: chance_to_land(plain.attributes, one, setting.rules.check) for one in ranked}
        surest = sorted(ranked, key=lands.__getitem__, reverse=True)
        orders = Orders((NamedList("Sure", setting.mixed_list_led_by(surest)),), (SENSIBLE_ORDER,))
        pair = ((replace(plain, name="Ordered", corner=Corner(orders=orders)),), (plain,))
        bout = Bout(MatchType.SINGLES, pair, rules=setting.rules)
        trials.append(Trial(bout, f"orders/{number}", max(1, inputs["matches"] // len(FIELD))))
    return {"ordered": trials}


SURVEY = study_of_groups("house-survey", _survey_groups)
ORDER_WORTH = study_of_groups("order-worth", _order_groups)
