"""Transcript replies built with the engine alone, and ways of tampering with them."""

from copy import deepcopy
from dataclasses import replace
from functools import reduce
from operator import getitem

from legion.engine import proof
from legion.engine.bout_json import bout_to_json
from legion.engine.result import result_to_json
from legion.engine.rolling import roll
from legion.engine.transcript import Transcript
from tests.support.bouts import bout_of


def exhibition_reply(bout):
    result = roll(bout)
    return {
        "bout": bout_to_json(bout),
        "result": result_to_json(result),
        "text": Transcript(bout, result).text(),
        "proof": None,
        "voided": False,
        "after_void": False,
        "show": None,
    }


def show_reply(secret="5e" * 32, words=("", "trèfle")):
    reply = exhibition_reply(replace(bout_of("Zoë", "Bo"), seed=proof.seed_from(secret, words)))
    codes = {
        "commitment": proof.commitment_to(secret),
        "lock_code": proof.lock_code(secret, reply["bout"]),
    }
    return reply | {"show": 1, "proof": {**codes, "secret": secret, "words": list(words)}}


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        yield path, value
        return
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(inner, (*path, key))


def altered(reply, path, value):
    copy = {**reply, path[0]: deepcopy(reply[path[0]])}
    reduce(getitem, path[:-1], copy)[path[-1]] = value
    return copy
