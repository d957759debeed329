"""Values that many of the week's requests and replies have."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, TypeVar

from django.utils.dateparse import parse_datetime
from rest_framework import serializers

from legion.core.fields import FIRST_YEAR, LAST_YEAR
from legion.core.refusals import Refusal
from roster.accounts.models import Handler

MOST_PLACES = 30_000
"""Positions and the numbers of results are stored as small integers."""


class Instant(serializers.DateTimeField):
    """Sent with its offset, so that nobody has to guess whose evening was meant. Read in UTC."""

    default_error_messages = {
        "invalid": "Send a date, a time and an offset, such as 2030-03-24T20:00:00Z.",
        "year": f"Send a year from {FIRST_YEAR} to {LAST_YEAR}.",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(default_timezone=UTC, **options)

    def to_internal_value(self, value: Any) -> datetime:
        try:
            instant = parse_datetime(value) if isinstance(value, str) else None
        except ValueError:
            instant = None
        if instant is None or instant.tzinfo is None:
            self.fail("invalid")
        if not FIRST_YEAR <= instant.year <= LAST_YEAR:
            self.fail("year")
        return instant.astimezone(UTC)


class NamedSerializer(serializers.Serializer[Any]):
    """Something to look up by its id, and what it is called."""

    id = serializers.IntegerField()
    name = serializers.CharField(source="__str__")


def ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


def sentences(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


@contextmanager
def fields_renamed(**keys: str) -> Iterator[None]:
    """Make a refusal name the request's key, where the action has another word for it."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = keys.get(refusal.field or "", refusal.field)
        raise


def form_token(actor: Handler, key: str, scope: str = "") -> str:
    """What an action tells a repeat by. Two callers may well choose the same key."""
    return key and sha256(f"{actor.pk} {scope} {key}".encode()).hexdigest()


Shown = TypeVar("Shown")


class Sparse(serializers.Serializer[Shown]):
    """Some keys are left out while they are empty, so that an unused house rule leaves no trace."""

    only_if_set: tuple[str, ...] = ()

    def to_representation(self, instance: Shown) -> dict[str, Any]:
        data = super().to_representation(instance)
        return {key: value for key, value in data.items() if value or key not in self.only_if_set}
