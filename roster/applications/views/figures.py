"""What the engine says about a sheet, for the page to show as the handler types."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from legion.core.refusals import Refusal
from legion.engine import legality
from legion.engine.checks import Check, chance_to_land
from legion.engine.moves import ATTRIBUTES, MOVE_LEVELS, Attribute, Move, catalogue
from legion.engine.sheets import read_strategy
from legion.engine.sheets.unfinished import entries_of_list, format_entry
from legion.engine.wrestler import defence_of
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.applications.actions import typed_list_problems
from roster.seasons.models import Season
from roster.wrestlers.details import MAX_LIST_TEXT, checked_details

_VALUES = range(legality.MIN_ATTRIBUTE, legality.MAX_ATTRIBUTE + 1)


@cache
def builds(check: Check) -> dict[str, list[str]]:
    """DEF and then each level's chance, for every build: the page looks up, and knows no rules."""
    table = {}
    for values in product(_VALUES, repeat=len(ATTRIBUTES)):
        attributes = dict(zip(ATTRIBUTES, values, strict=True))
        chances = (chance_to_land(attributes, level, check) for level in MOVE_LEVELS)
        table[_build(attributes)] = [str(defence_of(values)), *(f"{100 * c:.3g}%" for c in chances)]
    return table


def _build(attributes: Mapping[Attribute, int]) -> str:
    return ",".join(str(attributes[name]) for name in ATTRIBUTES)


def sheet_context(
    attributes: Mapping[Attribute, int],
    list_text: str | None,
    *,
    only: Sequence[Move] = (),
    verdict: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """For applications/levels.html and applications/list.html.

    A list made of `only` these moves has them for its catalogue, and its own `verdict`.
    """
    season = Season.current()
    table = builds(Check(season.move_check))
    defence, *chances = table.get(_build(attributes), ["–"] * (len(MOVE_LEVELS) + 1))
    levels = [
        {
            "number": number,
            "rule": rule,
            "chance": chance,
            "cap": season.caps.get(number),
            "moves": [move.name for move in only or catalogue() if move.level == number],
        }
        for (number, rule), chance in zip(MOVE_LEVELS.items(), chances, strict=True)
    ]
    limits = {
        "moves": legality.MOVES_KNOWN,
        "entries": legality.MAX_LIST,
        "name": legality.MAX_NAME_LENGTH,
        "lowest": legality.MIN_ATTRIBUTE,
        "highest": legality.MAX_ATTRIBUTE,
    }
    verdict = verdict or _verdict((list_text or "")[:MAX_LIST_TEXT], season)
    on_offer = [_entry(move) for move in only] or _catalogue()
    return {
        "season": season,
        "defence": defence,
        "levels": levels,
        "limits": limits,
        "builds": table,
        "verdict": verdict,
        "picker": {"limits": limits, "caps": season.caps, "catalogue": on_offer, **verdict},
        "has_fixed_moves": bool(only),
    }


@require_POST
@handlers_only
def check_list(request: HandlerRequest) -> HttpResponse:
    typed = {"strategy_text": request.POST.get("strategy_text", "")}
    try:
        text = checked_details(typed, typed)["strategy_text"]
    except Refusal as refusal:
        return JsonResponse({"entries": [], "problems": refusal.problems, "warnings": []})
    return JsonResponse(_verdict(text, Season.current()))


def _verdict(text: str, season: Season) -> dict[str, Any]:
    return verdict_on(text, (problem.message for problem in typed_list_problems(text, season)))


def verdict_on(text: str, problems: Iterable[str]) -> dict[str, Any]:
    return {
        "entries": [_entry(entry) for entry in entries_of_list(text)],
        "problems": list(problems),
        "warnings": [str(warning) for warning in read_strategy(text).warnings],
    }


@cache
def _catalogue() -> list[dict[str, object]]:
    return [_entry(move) for move in catalogue()]


def _entry(entry: Move | str) -> dict[str, object]:
    name, level = (entry, None) if isinstance(entry, str) else (entry.name, entry.level)
    return {"name": name, "level": level, "line": format_entry(entry)}
