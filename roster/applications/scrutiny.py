"""What a reviewer should notice in an application. None of it gives the list's order away."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from legion.engine import legality
from legion.engine.moves import Move
from legion.engine.phrases import either, series
from legion.engine.sheets import find_move, move_key, nearest_moves
from roster.applications.models import Application
from roster.applications.questions import unanswered
from roster.wrestlers.models import Wrestler

_NAME_LIKENESS = 0.85
_SHORTEST_CONTAINED = 5
_MOST_NAMED = 3
_ONE_TO_A_CHARACTER = {
    "picture_base": "picture base",
    "entrance_music": "entrance music",
    "finisher": "finisher",
}
_SMALL_WORDS = {"", "the", "by"}
_NO_ANSWER = {"", "na", "none", "tba", "tbc", "tbd"}


@dataclass(frozen=True, slots=True)
class CustomMove:
    move: Move
    remark: str
    is_relevelled: bool
    """Whether it takes a catalogue name to another level."""


def custom_moves(application: Application) -> list[CustomMove]:
    found = []
    for move in application.moves if application.wrestles else ():
        levels = [known.level for known in find_move(move.name)]
        if move.level in levels:
            continue
        if levels:
            remark = f"The catalogue has this at level {either(levels)}."
        elif nearest := nearest_moves(move.name):
            remark = f"Nearest in the catalogue: {', '.join(map(_with_level, nearest))}."
        else:
            remark = "Nothing in the catalogue has a name like it."
        found.append(CustomMove(move, remark, bool(levels)))
    return found


def review_warnings(application: Application) -> list[str]:
    warnings = [f"The name is close to {name}, on the roster." for name in _like(application)]
    warnings += _already_taken(application)
    warnings += unanswered_warnings(application)
    if application.wrestles:
        if any(legality.strategy_warnings(application.strategy_list)):
            warnings.append(
                "The list ends with the move that it starts with, so that move is tried twice "
                "running when the list wraps round. That is legal."
            )
        spellings = {(move_key(move.name), move.level) for move in application.moves}
        if len(spellings) < len(application.moves):
            warnings.append("One move is spelt in two ways, and so counts as two of the fifteen.")
    return warnings


def unanswered_warnings(application: Application) -> list[str]:
    return [f"“{one.text}” is required, and has no answer." for one in unanswered(application)]


def _already_taken(application: Application) -> list[str]:
    """By somebody who hasn't retired, or in another application that is waiting."""
    roster = Wrestler.objects.exclude(status=Wrestler.Status.RETIRED)
    waiting = Application.objects.filter(state=Application.State.SUBMITTED)
    others = [
        (other, where)
        for rows, where in ((roster, ""), (waiting.exclude(pk=application.pk), "'s application"))
        for other in rows.order_by("name_key").values("name", *_ONE_TO_A_CHARACTER)
    ]
    warnings = []
    for field, label in _ONE_TO_A_CHARACTER.items():
        wanted = getattr(application, field)
        if move_key(wanted) in _NO_ANSWER or (field == "finisher" and not application.wrestles):
            continue
        key, words = move_key(wanted), _words(wanted)
        holders = [
            f"{other['name']}{where} ({other[field]})"
            for other, where in others
            if move_key(other[field]) == key or _say_the_same(words, _words(other[field]))
        ]
        if more := holders[_MOST_NAMED:]:
            holders[_MOST_NAMED:] = [f"{len(more)} more"]
        if holders:
            warnings.append(f"The {label} is already taken, by {series(holders)}.")
    return warnings


def _words(text: str) -> set[str]:
    return {move_key(word) for word in re.split(r"[\s/–—-]+", text)} - _SMALL_WORDS


def _say_the_same(one: set[str], other: set[str]) -> bool:
    """In any order, as with a song and its band. One word of a longer name is too little."""
    fewer, more = sorted((one, other), key=len)
    return fewer <= more and (len(fewer) > 1 or len(fewer) == len(more) == 1)


def _with_level(name: str) -> str:
    return f"{name} (level {either([move.level for move in find_move(name)])})"


def _like(application: Application) -> list[str]:
    others = Wrestler.objects.exclude(name_key=application.name_key)
    names = {move_key(name): name for name in others.values_list("name", flat=True)}
    key = move_key(application.name)
    close = get_close_matches(key, names, 3, _NAME_LIKENESS)
    for other in names:
        shorter, longer = sorted((key, other), key=len)
        if len(shorter) >= _SHORTEST_CONTAINED and shorter in longer:
            close.append(other)
    return [names[other] for other in dict.fromkeys(close)][:_MOST_NAMED]
