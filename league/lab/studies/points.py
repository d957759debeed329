"""Every legal way to spend some attribute `points`, tried on the same seeds and ranked."""

from dataclasses import replace
from itertools import product

from league.lab.studies.study import Json, Rounds, Study
from league.lab.studies.try_out import Field, builds_in, record_of, share_of
from legion.engine.legality import MAX_ATTRIBUTE
from legion.engine.wrestler import Wrestler


def ways_to_spend(build: Wrestler, points: int) -> list[Wrestler]:
    now = build.attributes.values()
    return [
        replace(build, strength=strength, speed=speed, agility=agility)
        for strength, speed, agility in product(*(range(one, MAX_ATTRIBUTE + 1) for one in now))
        if strength + speed + agility == sum(now) + points
    ]


def _tried(inputs: Json) -> list[Wrestler]:
    [build] = builds_in(inputs)
    return [build, *ways_to_spend(build, inputs["points"])]


def _rounds(inputs: Json) -> Rounds:
    builds = _tried(inputs)
    faced = yield from Field.of(inputs).face(builds, inputs["seed"], inputs["matches"])
    now, *records = map(record_of, faced)
    tried = zip(records, builds[1:], strict=True)
    ranked = sorted(tried, key=lambda pair: -share_of(pair[0]).value)
    choices = [{"attributes": build.attributes, "record": record} for record, build in ranked]
    return {"now": now, "choices": choices}


def _work(inputs: Json) -> int:
    builds = _tried(inputs)
    return len(builds) * Field.of(inputs).work(builds[0], inputs["matches"])


POINTS = Study("next-points", _rounds, _work)
