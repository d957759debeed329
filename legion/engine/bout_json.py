"""Bouts and wrestlers as JSON values, in the format of docs/command-line.md."""

from typing import Any

from legion.engine.bout import MAX_DICE, MAX_WRESTLERS, RULES_VERSION, Bout, Rules, line_up_problem
from legion.engine.checks import Check
from legion.engine.house.house_json import (
    CORNER_KEYS,
    HOUSE_KEYS,
    HouseReader,
    corner_to_json,
    house_to_json,
)
from legion.engine.house.legality import corner_problems
from legion.engine.json_reader import MISSING
from legion.engine.legality import wrestler_problems
from legion.engine.match_types import MatchType
from legion.engine.strategy_json import read_strategy, strategy_to_json
from legion.engine.wrestler import Wrestler


def wrestler_to_json(wrestler: Wrestler) -> dict[str, Any]:
    return {
        "name": wrestler.name,
        "hp": wrestler.hp,
        "str": wrestler.strength,
        "spd": wrestler.speed,
        "agy": wrestler.agility,
        "finisher": wrestler.finisher,
        **({"champion": True} if wrestler.champion else {}),
        "strategy": strategy_to_json(wrestler.strategy),
        **corner_to_json(wrestler.corner),
    }


def rules_to_json(rules: Rules) -> dict[str, Any]:
    return {"check": rules.check.value, "version": rules.version, **house_to_json(rules.house)}


def bout_to_json(bout: Bout) -> dict[str, Any]:
    """Defaults are written out, so that a stored bout doesn't depend on them."""
    data: dict[str, Any] = {
        "type": bout.type.value,
        "elimination": bout.elimination,
        "rules": rules_to_json(bout.rules),
    }
    if bout.seed is not None:
        data["seed"] = bout.seed
    if bout.dice is not None:
        data["dice"] = list(bout.dice)
    data["sides"] = [[wrestler_to_json(wrestler) for wrestler in side] for side in bout.sides]
    return data


def wrestler_from_json(data: object) -> Wrestler:
    """Raises `RuleError`, with all that is wrong, unless this is a legal wrestler."""
    reader = _Reader()
    wrestler = reader.wrestler(data, "wrestler")
    reader.judge_wrestlers()
    reader.stop_if_wrong()
    return wrestler


def rules_from_json(data: object) -> Rules:
    """Raises `RuleError` unless these are well-formed rules."""
    reader = _Reader()
    rules = reader.rules(data)
    reader.stop_if_wrong()
    return rules


def bout_from_json(data: object) -> Bout:
    """Raises `RuleError`, with all that is wrong, unless this is a legal bout."""
    return _Reader().bout(data)


class _Reader(HouseReader):
    def __init__(self) -> None:
        super().__init__()
        self.well_formed: dict[str, Wrestler] = {}

    def bout(self, data: object) -> Bout:
        optional = ("elimination", "rules", "seed", "dice")
        fields = self.fields(data, "The bout", ("type", "sides"), optional)
        match_type = self.choice(fields["type"], "type", MatchType.SINGLES)
        elimination = self.flag(fields["elimination"], "elimination")
        rules = self.rules(fields["rules"])
        seed = None if fields["seed"] is MISSING else self.text(fields["seed"], "seed")
        dice = None if fields["dice"] is MISSING else self.dice(fields["dice"])
        sides = self.sides(fields["sides"])
        if self.problems:
            self.judge_wrestlers()
        self.stop_if_wrong()
        return Bout(match_type, sides, elimination, rules, seed, dice)

    def rules(self, data: object) -> Rules:
        fields = self.fields(data, "rules", (), ("check", "version", *HOUSE_KEYS))
        return Rules(
            self.choice(fields["check"], "rules.check", Check.LOWEST),
            self.number(fields["version"], "rules.version", RULES_VERSION),
            self.house(fields),
        )

    def dice(self, data: object) -> tuple[int, ...]:
        values = self.items(data, "dice", "die values", MAX_DICE)
        return tuple(self.number(value, f"dice[{index}]") for index, value in enumerate(values))

    def sides(self, data: object) -> tuple[tuple[Wrestler, ...], ...]:
        sides = [
            self.items(side, f"sides[{index}]", "wrestlers", MAX_WRESTLERS)
            for index, side in enumerate(self.items(data, "sides", "sides", MAX_WRESTLERS))
        ]
        sizes = [len(side) for side in sides]
        if sum(sizes) > MAX_WRESTLERS and (too_many := line_up_problem(MatchType.TAG, sizes)):
            self.note(too_many)
            return ()
        return tuple(
            tuple(self.wrestler(one, f"sides[{index}][{place}]") for place, one in enumerate(side))
            for index, side in enumerate(sides)
        )

    def wrestler(self, data: object, path: str) -> Wrestler:
        problems_before = len(self.problems)
        required = ("name", "hp", "str", "spd", "agy", "finisher", "strategy")
        fields = self.fields(data, path, required, ("champion", *CORNER_KEYS))
        wrestler = Wrestler(
            name=self.text(fields["name"], f"{path}.name"),
            hp=self.number(fields["hp"], f"{path}.hp"),
            strength=self.number(fields["str"], f"{path}.str"),
            speed=self.number(fields["spd"], f"{path}.spd"),
            agility=self.number(fields["agy"], f"{path}.agy"),
            finisher=self.text(fields["finisher"], f"{path}.finisher"),
            strategy=read_strategy(self, fields["strategy"], f"{path}.strategy"),
            champion=bool(self.flag(fields["champion"], f"{path}.champion")),
            corner=self.corner(fields, path),
        )
        if len(self.problems) == problems_before:
            self.well_formed[path] = wrestler
        return wrestler

    def judge_wrestlers(self) -> None:
        """The rules that `Bout` applies, for when there is no bout to apply them."""
        for path, wrestler in self.well_formed.items():
            for finding in (*wrestler_problems(wrestler), *corner_problems(wrestler)):
                self.note(f"{path}: {finding.message}")
