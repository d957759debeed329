"""Estimates of what a season's house rules do, or would do. The site pays for them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from league.lab.models import Run
from league.lab.runs import find_runs, start_run
from league.lab.studies.balance.figures import Figure
from league.lab.studies.house import survey
from league.lab.studies.house.card_worth import CARD_WORTH, card_inputs
from league.lab.studies.house.effects import (
    Estimate,
    card_figures,
    effect_between,
    worth_of_an_order,
)
from league.lab.studies.house.setting import Setting
from league.lab.studies.house.survey import ORDER_WORTH, SURVEY
from league.lab.studies.study import Json, Study
from legion.engine.bout import Rules
from legion.engine.checks import Check
from legion.engine.house.deck import Card
from roster.seasons.house_rules import HouseRule, for_the_engine, ring_rules_of
from roster.seasons.models import Season

T = TypeVar("T")

MOST_RUNNING = 50
"""Enough for the largest deck. Past it, an estimate starts when it is next looked at."""
_STUDIES = [study.name for study in (SURVEY, ORDER_WORTH, CARD_WORTH)]


@dataclass(frozen=True)
class SoFar(Generic[T]):
    answer: T | None = None
    percent: int = 0
    problem: str = ""


def setting_of(season: Season, rules: Collection[HouseRule]) -> Setting:
    ring = Rules(Check(season.move_check), house=for_the_engine(season, rules))
    return Setting(ring, season.starting_hp, season.caps)


def effect_of(season: Season, rule: HouseRule) -> SoFar[Estimate]:
    """The season with the rule against the season without it, whichever it is now."""
    others = ring_rules_of(season) - {rule}
    if rule is HouseRule.ORDERS:
        inputs = setting_of(season, others | {rule}).inputs | {"matches": survey.ORDER_MATCHES}
        return _ask(ORDER_WORTH, [inputs], worth_of_an_order)
    if rule is HouseRule.TIME_LIMITS and not season.time_limit:
        return SoFar(Estimate("With no usual limit, only a match that is given one can be drawn."))
    if rule is HouseRule.REFEREES and HouseRule.CARDS not in others:
        found = _compare(season, others | {HouseRule.CARDS}, {rule})
        if not found.answer:
            return found
        words = f"Only strategy cards bring fouls to see. With cards on: {found.answer.words}"
        return SoFar(replace(found.answer, words=words))
    return _compare(season, others, {rule})


def effect_of_all(season: Season) -> SoFar[Estimate]:
    """The rules that are on, against the standard ones."""
    return _compare(season, frozenset(), ring_rules_of(season))


def worth_of(season: Season, card: Card) -> SoFar[dict[str, Figure]]:
    inputs = card_inputs(setting_of(season, ring_rules_of(season)), card)
    return _ask(CARD_WORTH, [inputs], card_figures)


def _compare(
    season: Season, base: Collection[HouseRule], added: Collection[HouseRule]
) -> SoFar[Estimate]:
    # Nobody in a survey has conditional orders, so that switch needs no new one.
    questions = [
        setting_of(season, rules - {HouseRule.ORDERS}).inputs | {"matches": survey.MATCHES}
        for rules in ({*base}, {*base, *added})
    ]
    return _ask(SURVEY, questions, effect_between)


def _ask(study: Study, questions: Sequence[Json], read: Callable[..., T]) -> SoFar[T]:
    runs = []
    for inputs, run in zip(questions, find_runs(study, questions), strict=True):
        if run and (run.is_done or run.is_running):
            runs.append(run)
        elif Run.objects.running().filter(study__in=_STUDIES).count() < MOST_RUNNING:
            runs.append(start_run(actor=None, study=study, inputs=inputs))
    if len(runs) == len(questions) and all(run.is_done for run in runs):
        return SoFar(read(*(run.result for run in runs)))
    problem = next((run.problem for run in runs if run.problem), "")
    return SoFar(None, sum(run.percent for run in runs) // len(questions), problem)
