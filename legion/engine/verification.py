"""Checking a saved reply of the transcript API against its proof and a fresh roll of its bout."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from legion.engine.bout import Bout
from legion.engine.bout_json import bout_from_json
from legion.engine.card_file import MAX_CARD_BYTES, CardFile
from legion.engine.errors import RuleError, UnreadableError
from legion.engine.proof import commitment_to, lock_code, seed_from
from legion.engine.result import result_to_json
from legion.engine.rolling import roll
from legion.engine.transcript import Transcript

MAX_REPLY_BYTES = MAX_CARD_BYTES
HASH = re.compile("[0-9a-f]{64}")

_PARTS = ("bout", "result", "text", "proof")
_HOW_TO_SAVE = 'Use the download under "Check this match" on the match\'s page.'
# `CardFile` copes with every way of saving JSON, but names what it reads.
_REWORDINGS = {
    " A card is a bout or a list of bouts.": "",
    "the card; several bouts go in one list: [{...}, {...}]": "the reply; a file holds one match",
    "The card": "The file",
    "this bout": "this reply",
}
_NUMBERED = {"dice": "Die", "events": "Event", "falls": "Fall"}
# One changed die changes all that follows, which would bury the cause.
_MOST_TO_A_PART = 3
_MAX_QUOTED = 200
_ABSENT = object()


@dataclass(frozen=True, slots=True)
class Noted:
    """The codes that a handler copied down before the roll."""

    commitment: str | None = None
    lock_code: str | None = None


@dataclass(frozen=True, slots=True)
class Verified:
    transcript: Transcript
    proof: dict[str, Any] | None
    """None for an exhibition."""
    voided: bool
    after_void: bool


def read_reply(data: bytes) -> dict[str, Any]:
    """Raises `UnreadableError` unless the file has the parts of a reply."""
    try:
        card = CardFile(data)
        reply = None if card.is_list else next(iter(card))
    except UnreadableError as error:
        message = str(error)
        for theirs, ours in _REWORDINGS.items():
            message = message.replace(theirs, ours)
        raise UnreadableError(f"{message} {_HOW_TO_SAVE}") from None
    if not isinstance(reply, dict):
        cause = "it isn't a JSON object"
    elif list(reply) == ["detail"]:
        cause = f"it is the site's refusal, {_quote(reply['detail'])}"
    elif missing := [part for part in _PARTS if part not in reply]:
        cause = f"it has no {' or '.join(map(_quote, missing))}"
    else:
        return reply
    raise UnreadableError(f"This isn't a reply of the transcript API: {cause}. {_HOW_TO_SAVE}")


def verify(reply: dict[str, Any], noted: Noted) -> Verified:
    """Raises `RuleError`, saying where, unless all the parts of the reply agree."""
    proof = reply["proof"]
    if isinstance(proof, dict) and (proof.get("secret", ""), proof.get("words")) == (None, None):
        raise RuleError(
            "This was saved under the embargo, without the secret, the lucky words or the strategy "
            "lists, so it can't be checked. Download it again after the show is published."
        )
    problems = list(_label_problems(reply))
    try:
        bout = _seeded_bout(reply["bout"])
    except RuleError as error:
        raise RuleError([*problems, *(f"In the bout: {one}" for one in error.problems)]) from None
    if proof is None:
        problems += _unproved_problems(reply, noted)
    else:
        problems += list(_proof_shape_problems(proof, bout)) or _proof_problems(reply, noted)
    transcript = Transcript(bout, roll(bout))
    problems += _result_problems(result_to_json(transcript.result), reply["result"])
    problems += _first_few(_text_problems(transcript.text(), reply["text"]), "the text")
    if problems:
        raise RuleError([*problems, *_saving_advice(reply["text"])])
    return Verified(transcript, proof, reply.get("voided", False), reply.get("after_void", False))


def _seeded_bout(data: object) -> Bout:
    bout = bout_from_json(data)
    if bout.seed is None:
        raise RuleError("There is no seed, and the site rolls every match from one.")
    return bout


def _label_problems(reply: dict[str, Any]) -> Iterator[str]:
    for key in ("voided", "after_void"):
        if not isinstance(reply.get(key, False), bool):
            yield _mismatch(key, "true or false", reply[key])
    if reply.get("show") is not None and type(reply["show"]) is not int:
        yield _mismatch("show", "a whole number or null", reply["show"])


# The proof


def _unproved_problems(reply: dict[str, Any], noted: Noted) -> Iterator[str]:
    # An exhibition may borrow a show's seed, so the seed tells only if `show` has gone as well.
    has_a_show_seed = "show" not in reply and HASH.fullmatch(reply["bout"]["seed"])
    if reply.get("show") is not None or has_a_show_seed:
        yield "proof: expected a proof, since this match is from a show, found null."
    elif noted != Noted():
        yield "proof: expected a proof to compare with the codes that you noted, found null."


def _proof_shape_problems(proof: object, bout: Bout) -> Iterator[str]:
    if not isinstance(proof, dict):
        yield _mismatch("proof", "an object or null", proof)
        return
    for key in ("commitment", "lock_code", "secret"):
        if not _is_text(value := proof.get(key, _ABSENT)):
            yield _mismatch(f"proof.{key}", "text", value)
    words, count = proof.get("words", _ABSENT), len(bout.wrestlers)
    if not isinstance(words, list) or len(words) != count:
        yield _mismatch("proof.words", f"a list of {count} words, one for each wrestler", words)
        return
    for index, word in enumerate(words):
        if not _is_text(word):
            yield _mismatch(f"proof.words[{index}]", "text", word)


def _is_text(value: object) -> bool:
    """JSON can spell half of a surrogate pair, which has no UTF-8 to hash."""
    return isinstance(value, str) and not re.search("[\ud800-\udfff]", value)


def _proof_problems(reply: dict[str, Any], noted: Noted) -> Iterator[str]:
    proof, bout = reply["proof"], reply["bout"]
    secret = proof["secret"]
    if (expected := commitment_to(secret)) != proof["commitment"]:
        yield _mismatch(
            "proof.commitment",
            f"{_quote(expected)} (the SHA-256 of proof.secret)",
            proof["commitment"],
            "The secret or the commitment was changed.",
        )
    if (expected := lock_code(secret, bout)) != proof["lock_code"]:
        yield _mismatch(
            "proof.lock_code",
            f"{_quote(expected)} (from the secret and the bout)",
            proof["lock_code"],
            "A sheet, the match's rules, the secret or the lock code was changed.",
        )
    if (expected := seed_from(secret, proof["words"])) != bout["seed"]:
        yield _mismatch(
            "bout.seed",
            f"{_quote(expected)} (from proof.secret and proof.words)",
            bout["seed"],
            "A lucky word, the secret or the seed was changed.",
        )
    if noted.commitment not in (None, proof["commitment"]):
        yield _mismatch(
            "proof.commitment",
            f"{_quote(noted.commitment)} (as you noted)",
            proof["commitment"],
            "This roll followed a void, so it has a fresh secret: check the voided roll too."
            if reply.get("after_void") is True
            else "This roll's secret isn't the one behind the commitment that you noted.",
        )
    if noted.lock_code not in (None, proof["lock_code"]):
        yield _mismatch(
            "proof.lock_code",
            f"{_quote(noted.lock_code)} (as you noted)",
            proof["lock_code"],
            "The bout or the secret changed after you noted it. A substitution, a filed list, a "
            "ruling, a second lock or a void does that, and the show's log should say so.",
        )


# The match


def _result_problems(expected: dict[str, Any], found: object) -> Iterator[str]:
    if not isinstance(found, dict):
        yield _mismatch("result", "an object", found)
        return
    for part in ("dice", "events", *(key for key in expected if key not in ("dice", "events"))):
        ours, theirs = expected[part], found.get(part, _ABSENT)
        if part in _NUMBERED and isinstance(theirs, list):
            problems = _list_problems(part, ours, theirs)
        else:
            problems = _differences(f"result.{part}", ours, theirs)
        yield from _first_few(problems, f"result.{part}")
    if added := [key for key in found if key not in expected]:
        yield f"result: a roll doesn't give the key {_quote(added[0])}."


def _list_problems(part: str, expected: Sequence[object], found: Sequence[object]) -> Iterator[str]:
    for index, (ours, theirs) in enumerate(zip_longest(expected, found, fillvalue=_ABSENT)):
        for problem in _differences(f"result.{part}[{index}]", ours, theirs):
            yield f"{_NUMBERED[part]} {index + 1:,}, at {problem}"


def _differences(path: str, expected: object, found: object) -> Iterator[str]:
    """Types count, although Python takes true, 1 and 1.0 for equal."""
    if isinstance(expected, dict) and isinstance(found, dict):
        for key in expected | found:
            is_plain = key.isidentifier() and len(key) <= _MAX_QUOTED
            inner = f"{path}.{key}" if is_plain else f"{path}[{_quote(key)}]"
            yield from _differences(inner, expected.get(key, _ABSENT), found.get(key, _ABSENT))
    elif isinstance(expected, list) and isinstance(found, list):
        # The lists in here are a few dice or names long, and read best whole.
        pairs = zip_longest(expected, found, fillvalue=_ABSENT)
        if any(any(_differences(path, ours, theirs)) for ours, theirs in pairs):
            yield _mismatch(path, _quote(expected), found)
    elif type(expected) is not type(found) or expected != found:
        yield _mismatch(path, _quote(expected), found)


def _text_problems(expected: str, found: object) -> Iterator[str]:
    if not isinstance(found, str):
        yield _mismatch("text", "the transcript", found)
        return
    pairs = zip_longest(expected.split("\n"), found.split("\n"), fillvalue=_ABSENT)
    for number, (ours, theirs) in enumerate(pairs, start=1):
        if ours != theirs:
            yield _mismatch(f"Line {number:,} of the text", _quote(ours), theirs)


# Wording


def _saving_advice(text: object) -> Iterator[str]:
    if isinstance(text, str) and not unicodedata.is_normalized("NFC", text):
        yield (
            "This file stores accents apart from their letters, which looks the same but hashes "
            "differently. If an editor did that, download the match again and don't re-save it."
        )


def _first_few(problems: Iterator[str], where: str) -> Iterator[str]:
    yield from islice(problems, _MOST_TO_A_PART)
    if any(problems):
        yield f"There are more differences further on in {where}."


def _mismatch(where: str, expected: str, found: object, meaning: str = "") -> str:
    return f"{where}: expected {expected}, found {_quote(found)}. {meaning}".rstrip()


def _quote(value: object) -> str:
    if value is _ABSENT:
        return "nothing"
    text = ""
    # Piece by piece, since the value may be vast, or nested too deeply to write out.
    for piece in json.JSONEncoder(ensure_ascii=False).iterencode(value):
        text += piece
        if len(text) > _MAX_QUOTED:
            return text[:_MAX_QUOTED] + "..."
    return text
