"""What sort of move it is. A bout knows only a move's name, so the words in it decide."""

import re
from enum import StrEnum
from functools import lru_cache


class Mark(StrEnum):
    DAZED = "dazed"
    ARM = "worked-arm"
    LEG = "worked-leg"
    BLEEDING = "bleeding"


_HOLD = re.compile(
    r"(?<!b)lock\b|crab|sleeper|stretch|choke\b|armbar|crossface|(?<!s)wing\b|figure (?:four|4)"
    r"|\brack\b|tarantula|clutch|\bhold\b|hug\b|sharpshooter|cloverleaf"
)
_NOT_A_HOLD = re.compile(r"takedown|punch|slam|suplex")
# The first that matches.
_MARKS = (
    (Mark.DAZED, re.compile(r"leg (?:drop|lariat)|ddt|sleeper|headlock")),
    (
        Mark.LEG,
        re.compile(
            r"\bleg|ankle|to the knee|kneeb|figure (?:four|4)|crab|death ?lock|sharpshooter"
            r"|cloverleaf|atomic|manhattan"
        ),
    ),
    (Mark.ARM, re.compile(r"\barm|shoulder|wrist|(?<!s)wing\b|crossface|stretch|kimura|tarantula")),
    (
        Mark.BLEEDING,
        re.compile(
            r"punch|jab\b|elbow|headbutt|boot|gouge|rake|uppercut|forearm|knee|chop|kick|bite"
        ),
    ),
)


def _plain(name: str) -> str:
    return name.lower().replace("-", " ")


@lru_cache(maxsize=1024)
def is_hold(name: str) -> bool:
    return bool(_HOLD.search(_plain(name))) and not _NOT_A_HOLD.search(_plain(name))


@lru_cache(maxsize=1024)
def mark_left_by(name: str) -> Mark:
    return next((mark for mark, words in _MARKS if words.search(_plain(name))), Mark.DAZED)
