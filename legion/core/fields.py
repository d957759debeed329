"""Entering an instant."""

from datetime import UTC, datetime
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.utils.dateparse import parse_datetime

from legion.core.models import League

FIRST_YEAR, LAST_YEAR = 1990, 2100
_MINUTES = "%Y-%m-%dT%H:%M"


class DeadlineField(forms.Field):
    """Entered and shown in the league's zone, whatever the reader's. Cleans to UTC."""

    default_error_messages = {
        "invalid": "Enter a date and a time, such as 2030-03-24 20:00.",
        "year": f"Enter a year from {FIRST_YEAR} to {LAST_YEAR}.",
        "skipped": "There is no %(time)s on %(day)s in %(zone)s: the clocks go forward past it. "
        "Choose an earlier or later time.",
        "repeated": "%(time)s happens twice on %(day)s in %(zone)s, as the clocks go back. "
        "Choose an earlier or later time.",
    }

    def __init__(self, **options: Any) -> None:
        bounds = {"min": f"{FIRST_YEAR}-01-01T00:00", "max": f"{LAST_YEAR}-12-31T23:59"}
        options.setdefault("widget", forms.TextInput({"type": "datetime-local", **bounds}))
        super().__init__(**options)

    @cached_property
    def zone(self) -> ZoneInfo:
        # Each form has its own copy of the field, so this lasts for one request.
        return League.current().zone

    @property
    def _place(self) -> str:
        return self.zone.key.replace("_", " ")

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        self.help_text = f"{self.help_text} In the league's time zone, {self._place}.".strip()
        return super().get_bound_field(form, field_name)

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, datetime):
            return (value.astimezone(self.zone) if value.tzinfo else value).strftime(_MINUTES)
        return value

    def to_python(self, value: Any) -> datetime | None:
        if value in self.empty_values or not str(value).strip():
            return None
        typed = value if isinstance(value, datetime) else self._read(str(value).strip())
        if not FIRST_YEAR <= typed.year <= LAST_YEAR:
            raise ValidationError(self.error_messages["year"], "year")
        if typed.tzinfo:
            return typed.astimezone(UTC)
        first, second = (typed.replace(tzinfo=self.zone, fold=n).astimezone(UTC) for n in (0, 1))
        if first != second:
            code = "repeated" if first < second else "skipped"
            words = {"time": f"{typed:%H:%M}", "day": f"{typed.day} {typed:%B %Y}"}
            raise ValidationError(self.error_messages[code], code, words | {"zone": self._place})
        return first

    def _read(self, text: str) -> datetime:
        try:
            # A date by itself would be read as midnight, a day earlier than most people mean.
            typed = parse_datetime(text) if ":" in text else None
        except ValueError:
            typed = None
        if typed is None:
            raise ValidationError(self.error_messages["invalid"], "invalid")
        return typed
