"""The demo's characters, brought in by application and review like anyone else's."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

from legion.engine.moves import MOVE_LEVELS, Move, catalogue
from legion.engine.strategy_json import strategy_to_json
from legion.ops.demo.people import BOOKER, COMMISSIONER
from roster.accounts.models import Handler
from roster.applications.actions import FIELDS, save_application, submit_application
from roster.applications.models import Application
from roster.applications.review import approve_application, request_changes
from roster.wrestlers.answers import questions
from roster.wrestlers.models import ATTRIBUTE_FIELDS

Part = Mapping[str, Any]


@cache
def parts() -> list[Part]:
    text = files("legion.ops.demo").joinpath("cast.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text)["character"])


def sign_cast(cast: Iterable[Part], people: Mapping[str, Handler]) -> None:
    commissioner, booker = people[COMMISSIONER], people[BOOKER]
    for part in cast:
        handler = people[part["handler"]]
        reviewer = commissioner if handler == booker else booker
        answers = {
            q.key: text for q, text in zip(questions(), part.get("answers", ()), strict=False)
        }
        application = save_application(
            actor=handler, application=None, fields=_fields(part), answers=answers
        )
        submit_application(actor=handler, application=application)
        match part.get("state", Application.State.APPROVED):
            case Application.State.APPROVED:
                approve_application(actor=reviewer, application=application)
            case Application.State.CHANGES_REQUESTED:
                request_changes(actor=reviewer, application=application, note=part["note"])


def _fields(part: Part) -> dict[str, object]:
    fields = {name: part[name] for name in FIELDS if name in part}
    if "build" in part:
        fields |= zip(ATTRIBUTE_FIELDS.values(), part["build"], strict=True)
        fields["strategy"] = strategy_to_json(_strategy(part))
    return fields


def _strategy(part: Part) -> list[Move]:
    # Seeded by the name, so that every demo has the same roster.
    luck = Random(part["name"])
    moves = [Move(**part["own_move"])] if "own_move" in part else []
    for level, count in zip(MOVE_LEVELS, part["moves"], strict=True):
        moves += luck.sample([move for move in catalogue() if move.level == level], count)
    luck.shuffle(moves)
    return moves
