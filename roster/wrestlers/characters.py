"""The rules that every character on the roster keeps, however they arrive."""

from collections.abc import Iterator

from legion.core.refusals import Refusal
from legion.core.text import name_key
from legion.engine import legality
from legion.engine.legality import Finding
from roster.accounts.models import Handler
from roster.applications.models import Application
from roster.seasons.models import Season
from roster.signals import handler_trusted, roster_changed
from roster.wrestlers.answers import public_part
from roster.wrestlers.ledger import open_account
from roster.wrestlers.models import Character, Wrestler

_COPIED = ("kind", "name", *Character.BIO_FIELDS, "portrait")
_SHEET = ("strength", "speed", "agility", "finisher", "strategy")


def name_problems(character: Character) -> Iterator[Finding]:
    """A name is held by a wrestler, or by an application that is waiting for review."""
    key = name_key(character.name)
    if problem := legality.name_problem(character.name if key else "", "The ring name"):
        yield Finding("name", problem)
        return
    waiting = Application.objects.filter(state=Application.State.SUBMITTED)
    for others in (Wrestler.objects.filter(name_key=key), waiting.filter(name_key=key)):
        if any(other != character for other in others):
            yield Finding("name", f"The name {character.name} is taken.")
            return


def sheet_problems(
    character: Character, season: Season, *, points: int | None
) -> Iterator[Finding]:
    """With `points` None the total isn't checked."""
    if not character.wrestles:
        return
    yield from legality.attribute_problems(character.attributes)
    if points is not None:
        yield from legality.points_problems(character.attributes, points)
    yield from move_problems(character, season)


def move_problems(character: Character, season: Season) -> Iterator[Finding]:
    if problem := legality.name_problem(character.finisher, "The finisher"):
        yield Finding("finisher", problem)
    yield from legality.strategy_problems(character.strategy_list)
    yield from legality.cap_problems(character.strategy_list, season.caps)


def _blank_parts(character: Character) -> set[str]:
    """As findings name them. The three attributes come together or not at all."""
    blank = {part for part in ("finisher", "strategy") if not getattr(character, part)}
    return blank if any(character.attributes.values()) else {*blank, *character.attributes}


def add_to_roster(
    character: Character,
    handler: Handler | None,
    *,
    hp: int | None = None,
    level: int = 1,
    cups: int = 0,
) -> Wrestler:
    """A step of an action. `character` is an application, or an unsaved wrestler moving in."""
    is_moving_in = isinstance(character, Wrestler)
    left_for_later = _blank_parts(character) if is_moving_in else set()
    faults = sheet_problems(character, Season.current(), points=None)
    problems = [*name_problems(character), *(f for f in faults if f.part not in left_for_later)]
    if problems:
        raise Refusal(*(problem.message for problem in problems))
    fields = [*_COPIED, *(_SHEET if character.wrestles else ())]
    if is_moving_in:
        fields.append("awaited_handler")
    wrestler = Wrestler.objects.create(
        handler=handler,
        name_key=name_key(character.name),
        answers=public_part(character.answers),  # A later handler mustn't read the rest.
        **{field: getattr(character, field) for field in fields},
    )
    if wrestler.wrestles:
        open_account(wrestler, hp=hp, level=level, cups=cups)
    roster_changed.send()
    if handler:
        handler_trusted.send(handler)
    return wrestler
