"""How a feature says what the commissioner's download holds of a model.

The rule: a download tells the commissioner nothing that the site wouldn't, and opens no account
but their own. A model with no policy is left out.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q, QuerySet

Choice = Callable[[Any, Any], "QuerySet[Any]"]
"""Chooses among a model's rows, given who is downloading."""


def _all(rows: QuerySet[Any], viewer: object) -> QuerySet[Any]:
    return rows


def where(condition: Q) -> Choice:
    return lambda rows, viewer: rows.filter(condition)


@dataclass(frozen=True)
class Mask:
    value: Any
    """What stands in the field's place, or a function that makes it from the real value."""
    rows: Choice = _all


@dataclass(frozen=True)
class Policy:
    keep: Choice = _all
    """A row that is left out takes with it those that would be deleted with it, and its files."""
    masks: Mapping[str, Mask] = field(default_factory=dict)
    file: Callable[[Any], str] | None = None
    """The name of a row's file in the media folder, where no `FileField` gives it."""


WHOLE = Policy()
LEFT_OUT = Policy(keep=lambda rows, viewer: rows.none())
AS_THE_SITE_SHOWS = Policy(keep=lambda rows, viewer: rows.visible_to(viewer))
