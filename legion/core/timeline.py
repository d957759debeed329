"""Whatever happens at a set time, in the order that it fell due.

The sweep keeps time, and so does every action before it changes anything. So a deadline holds at
its instant, however late the sweep is: what it closes has not changed since.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Expression, F, QuerySet, Value
from django.utils import timezone

from legion.core.features import features
from legion.core.outages import is_outage

logger = logging.getLogger(__name__)

_stopped = ContextVar("clock_stopped", default=False)


@dataclass(frozen=True)
class Deadline:
    """One kind of thing that happens by the clock."""

    waiting: QuerySet[Any]
    """The rows that it is still to happen to. It is compiled once, so it can't name a time."""
    at: F | Expression
    keep: Callable[[int], None]
    """Given a row's id. It must look again under the lock, since the row may have moved on."""


class Due(NamedTuple):
    at: object
    kind: int
    row: int


class Timeline:
    @cached_property
    def deadlines(self) -> list[Deadline]:
        """Those that fall at the same instant are kept in this order."""
        return [deadline for feature in features() for deadline in feature.deadlines]

    def due(self, *, but: set[Due]) -> Due | None:
        """The earliest."""
        if _stopped.get():
            return None
        sql, params = self._query
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with connection.cursor() as cursor:
            cursor.execute(sql, [*params, now])
            return next((due for due in map(Due._make, cursor.fetchall()) if due not in but), None)

    @cached_property
    def _query(self) -> tuple[str, tuple[Any, ...]]:
        # Every action asks, and building the query would cost more than most of them do.
        first, *rest = (
            deadline.waiting.order_by()
            .annotate(due_at=deadline.at, due_kind=Value(kind))
            .values_list("due_at", "due_kind", "pk")
            for kind, deadline in enumerate(self.deadlines)
        )
        sql, params = first.union(*rest, all=True).query.sql_with_params()
        return f"SELECT * FROM ({sql}) AS waiting WHERE due_at <= %s ORDER BY 1, 2, 3", params

    def catch_up(self, tried: set[Due]) -> list[Exception]:
        """Try each thing that is due once, adding it to `tried`.

        Faults are returned and not raised, so that one show's trouble holds up nothing else.
        """
        faults: list[Exception] = []
        while due := self.due(but=tried):
            tried.add(due)
            deadline = self.deadlines[due.kind]
            with clock_stopped():
                self.tie_loose_ends()
                with _noting(faults, f"{deadline.waiting.model._meta.verbose_name} {due.row}"):
                    deadline.keep(due.row)
        return faults

    def tie_loose_ends(self) -> None:
        for tie in (tie for feature in features() for tie in feature.loose_ends):
            # Each is also a sweeper's work, and the sweep reports its faults.
            with _noting([], tie.__name__):
                tie()


timeline = Timeline()


def keep_time() -> None:
    """For the sweep, which reports a fault."""
    if faults := timeline.catch_up(set()):
        raise faults[0]


@contextmanager
def clock_stopped() -> Iterator[None]:
    """Nothing falls due for the actions inside it."""
    token = _stopped.set(True)
    try:
        yield
    finally:
        _stopped.reset(token)


@contextmanager
def _noting(faults: list[Exception], what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if is_outage(error):
            raise
        error.add_note(f"The clock could not move {what} on.")
        logger.exception("The clock could not move %s on.", what)
        faults.append(error)
