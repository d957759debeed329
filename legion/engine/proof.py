"""Fair dice: the hashes that let anyone check a roll. Stored proofs rely on every byte of this."""

import hmac
import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

SEED_LABEL = "legion-seed-1"


def commitment_to(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def lock_code(secret: str, bout: Mapping[str, Any]) -> str:
    """The HMAC of a bout in its JSON form, leaving out the seed."""
    unseeded = {key: value for key, value in bout.items() if key != "seed"}
    text = json.dumps(unseeded, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()


def seed_from(secret: str, words: Sequence[str]) -> str:
    """`words` has one for each wrestler in listed order, empty where none was given."""
    # Netstrings: each part carries its length, so no two lists of words encode alike.
    parts = (part.encode() for part in (SEED_LABEL, secret, *words))
    return sha256(b"".join(b"%d:%b," % (len(part), part) for part in parts)).hexdigest()
