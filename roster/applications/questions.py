"""Setting the league's own questions, and finding their answers in a pasted post."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import asdict, replace

from legion.core.actions import action
from legion.core.log import record
from legion.core.models import League
from legion.core.refusals import Refusal
from legion.core.text import checked_name
from legion.engine.sheets import read_sheet
from roster.accounts.models import Handler
from roster.applications.models import Application
from roster.permissions import require_commissioner
from roster.wrestlers.answers import Question, questions

MOST_QUESTIONS = 10
MAX_QUESTION_LENGTH = 200

_MARKS = re.compile(r"\[/?(?:b|i|u|color|size|font|center)(?:=[^\[\]]{0,40})?\]|\*\*", re.I)
_LABEL = re.compile(r"[^:?]{1,40}(?::(?!//)|\?$)")


@action
def set_questions(*, actor: Handler, asked: Sequence[Question]) -> None:
    """All of them, in order. No answer is touched."""
    require_commissioner(actor)
    if len(asked) > MOST_QUESTIONS:
        raise Refusal(f"That is {len(asked):,} questions; the limit is {MOST_QUESTIONS}.")
    league = League.current()
    was_public = {one["key"]: one["is_public"] for one in league.questions}
    kept: dict[str, Question] = {}
    for one in asked:
        text = checked_name(one.text, "A question", limit=MAX_QUESTION_LENGTH, field=None)
        if text.casefold() in kept:
            raise Refusal(f"“{text}” is asked twice.")
        is_new = one.key not in was_public or (one.is_public and not was_public[one.key])
        key = secrets.token_hex(4) if is_new else one.key
        kept[text.casefold()] = replace(one, key=key, text=text)
    if (stored := [asdict(one) for one in kept.values()]) != league.questions:
        league.questions = stored
        league.save()
        record(actor, "changed the application's questions")


def unanswered(application: Application) -> list[Question]:
    """Of the required ones. Only the form insists, since a program may not know of them."""
    return [one for one in questions() if one.is_required and one.key not in application.answers]


def forget_confidences(handler: Handler) -> None:
    """A step: what was public is the wrestler's, and stays."""
    for application in handler.applications.all():
        sent = application.as_sent and application.as_sent | {"answers": {}}
        handler.applications.filter(pk=application.pk).update(answers={}, as_sent=sent)


def answers_in(post: str) -> tuple[dict[str, str], str]:
    """By key, and the post without them, so that none is taken for part of the public bio.

    An answer follows its question, and runs to a blank line or the next label.
    """
    starts = {one.key: _start_of(one) for one in questions() if not _is_on_a_sheet(one)}
    found: dict[str, list[str]] = {}
    rest, answer = [], None
    for line in post.split("\n"):
        plain = _MARKS.sub("", line).strip()
        for key, start in starts.items():
            if match := start.match(plain):
                answer, plain = found.setdefault(key, []), plain[match.end() :]
                break
        else:
            if _LABEL.match(plain) or (answer and not plain):
                answer = None
        if answer is not None and plain:
            answer.append(plain)
        rest.append(line if answer is None else "")  # Remarks on the rest give lines' numbers.
    return {key: "\n".join(lines) for key, lines in found.items() if lines}, "\n".join(rest)


def _start_of(question: Question) -> re.Pattern[str]:
    words = r"\s+".join(map(re.escape, question.text.rstrip("?:. ").split()))
    return re.compile(rf"(?:\d\d?[.)] |[-•] )?{words}(?: ?[?:]+|\.?$| [-–—] )\s*", re.IGNORECASE)


def _is_on_a_sheet(question: Question) -> bool:
    """Such as "Hometown", which the sheet's own field must still get."""
    label = question.text.rstrip("?:. ")
    sheet = read_sheet(f"{label}: 1\nDEF: 1")
    is_taken = sheet.name or sheet.finisher or sheet.attributes or sheet.profile
    return bool(is_taken) and len(label.split()) <= 2
