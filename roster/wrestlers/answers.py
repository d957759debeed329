"""The league's own questions, and what characters have answered.

An answer is public only while a public question has its key. A question that is made public gets
a new key, so nothing that was given in confidence can come out, even from a form that is open.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from legion.core.cache import the_league
from legion.core.refusals import Refusal
from legion.core.text import checked_text

MAX_ANSWER_LENGTH = 2_000
FIELD_PREFIX = "answer_"

Stored = dict[str, dict[str, str]]
"""By its question's key, each answer's "text", and the "question" as it was worded then."""


@dataclass(frozen=True)
class Question:
    key: str
    """Blank until it is stored."""
    text: str
    is_public: bool = False
    is_required: bool = False


@dataclass(frozen=True)
class Answer:
    key: str
    question: str
    text: str
    is_public: bool


def questions() -> list[Question]:
    return [Question(**one) for one in the_league().questions]


def listed(stored: Stored) -> list[Answer]:
    """In the questions' order, and then those to questions that are no longer asked."""
    is_public = {one.key: one.is_public for one in questions()}
    return [
        Answer(key, stored[key]["question"], stored[key]["text"], is_public.get(key, False))
        for key in is_public | stored
        if key in stored
    ]


def public_part(stored: Stored) -> Stored:
    return {one.key: stored[one.key] for one in listed(stored) if one.is_public}


def answered(stored: Stored, typed: Mapping[str, str], *, only_public: bool = False) -> Stored:
    """`stored`, with what is `typed` for each key. A blank takes an answer away."""
    wording = {key: one["question"] for key, one in stored.items()}
    wording |= {one.key: one.text for one in questions() if one.is_public or not only_public}
    answers = dict(stored)
    for key, text in typed.items():
        text = checked_text(text, "An answer", limit=MAX_ANSWER_LENGTH, field="answers")
        if not text:
            answers.pop(key, None)
        elif key not in wording:
            raise Refusal(f"There is no question “{key}” to answer here.", field="answers")
        elif text != stored.get(key, {}).get("text"):
            answers[key] = {"question": wording[key], "text": text}
    return answers
