"""Acting on something only while it is as it was shown."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import models
from django.utils.crypto import salted_hmac

from legion.core.actions import league_lock
from legion.core.refusals import Refusal

VERSION_LENGTH = 32


def version_of(facts: object) -> str:
    """Of JSON values, instants and rows. Keyed, so that it gives no way to test a guess."""
    text = json.dumps(facts, sort_keys=True, default=lambda one: str(getattr(one, "pk", one)))
    return salted_hmac("version", text, algorithm="sha256").hexdigest()[:VERSION_LENGTH]


@contextmanager
def holding_still(*rows: models.Model) -> Iterator[None]:
    """Hold the league's lock, on fresh `rows`, so that a view can compare and then act."""
    with league_lock(*rows):
        try:
            yield
            return
        except Refusal as error:
            # An action has undone itself. What else was done, such as counting a try, stays.
            refusal = error
    raise refusal


class Subject:
    """What a button or a request acts on. `facts` works it out from `rows`, or reads it afresh.

    `what` starts a sentence: "The card".
    """

    def __init__(self, what: str, facts: Callable[[], object], *rows: models.Model) -> None:
        self._what, self._facts, self._rows = what, facts, rows

    @property
    def version(self) -> str:
        return version_of(self._facts())

    @contextmanager
    def as_seen(self, version: str | None) -> Iterator[None]:
        """Hold it still round an action, which is refused if a `version` is given and is stale."""
        with holding_still(*self._rows):
            if version and version != self.version:
                why = f"{self._what} changed after you last looked, so nothing was done."
                raise Refusal(why, field="version")
            yield
