"""The sorts of setting. Each knows its form fields, what is wrong with a value, and its wording."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum
from typing import Any

from django import forms

from legion.core.fields import DeadlineField

Fields = dict[str, forms.Field]


class Lock(IntEnum):
    """The earliest roll that fixes a setting. A later one fixes it too."""

    SURVIVAL = 1
    ANY_SHOW = 2
    WEEKLY_SHOW = 3
    NEVER = 4


@dataclass(frozen=True)
class Setting:
    name: str
    """Its column of `Season`."""
    label: str
    _: KW_ONLY
    hint: str = ""
    lock: Lock = Lock.NEVER
    blank: str = ""
    """What having no value is called, if it may have none."""
    words: Callable[[Any], str] = str

    def fields(self, value: Any) -> Fields:
        """One for itself or, for a table or a list, one named `SETTING.PART` for each part."""
        one = self.form_field()
        one.label, one.initial = self.label, value
        return {self.name: one}

    def form_field(self) -> forms.Field:
        raise NotImplementedError

    def read(self, cleaned: Mapping[str, Any]) -> Any:
        return cleaned[self.name]

    def problem_with(self, value: Any) -> str | None:
        return None

    def in_words(self, value: Any) -> str:
        return self.blank if self.blank and not value else self.words(value)


@dataclass(frozen=True)
class Text(Setting):
    limit: int

    def form_field(self) -> forms.Field:
        return forms.CharField(max_length=self.limit, help_text=self.hint)


class Instant(Setting):
    def form_field(self) -> forms.Field:
        return DeadlineField(required=not self.blank, help_text=self.hint)


class Switch(Setting):
    def form_field(self) -> forms.Field:
        return forms.BooleanField(required=False, help_text=self.hint)

    def problem_with(self, value: Any) -> str | None:
        return None if isinstance(value, bool) else f"“{self.label}” must be on or off."

    def in_words(self, value: Any) -> str:
        return "Yes" if value else "No"


@dataclass(frozen=True)
class Choice(Setting):
    choices: Mapping[str, Any]

    def form_field(self) -> forms.Field:
        return forms.ChoiceField(choices=self.choices, help_text=self.hint)

    def problem_with(self, value: Any) -> str | None:
        return None if value in self.choices else f"{self.label} must be one of the choices given."

    def in_words(self, value: Any) -> str:
        return str(self.choices[value])


@dataclass(frozen=True)
class Number(Setting):
    least: int
    most: int
    said: str = field(default="", kw_only=True)
    """A sentence for the rules page, with {} for the number."""

    @property
    def range(self) -> str:
        return f"{self.least} to {self.most:,}."

    def form_field(self) -> forms.Field:
        hint = f"{self.range} {self.hint}".strip()
        return forms.IntegerField(
            min_value=self.least, max_value=self.most, required=not self.blank, help_text=hint
        )

    def problem_with(self, value: Any) -> str | None:
        return None if self.blank and value is None else self._out_of_range(value)

    def _out_of_range(self, *numbers: object) -> str | None:
        fit = all(type(n) is int and self.least <= n <= self.most for n in numbers)
        return None if fit else f"{self.label} must be from {self.range}"


@dataclass(frozen=True)
class Table(Number):
    """A number for each of its `parts`. With a `blank`, any may be left out."""

    parts: Mapping[str, str]
    legend: str

    def fields(self, value: Any) -> Fields:
        fields = {}
        for key, label in self.parts.items():
            fields[f"{self.name}.{key}"] = one = self.form_field()
            one.label, one.help_text, one.initial = label, "", value.get(key)
        return fields

    def read(self, cleaned: Mapping[str, Any]) -> Any:
        return {key: n for key in self.parts if (n := cleaned[f"{self.name}.{key}"]) is not None}

    def problem_with(self, value: Any) -> str | None:
        if value.keys() - self.parts.keys() or (len(value) < len(self.parts) and not self.blank):
            return f"{self.label} needs a number for each of: {', '.join(self.parts)}."
        return self._out_of_range(*value.values())

    def in_words(self, value: Any) -> str:
        if self.blank:
            return super().in_words(value)
        return ", ".join(f"{label} {value[key]}" for key, label in self.parts.items())


@dataclass(frozen=True)
class Order(Choice):
    """A list, with a choice for each of its `places`. With a `blank`, any may be left empty."""

    places: Mapping[str, str]
    legend: str
    refusal: str

    def fields(self, value: Any) -> Fields:
        choices = ({"": self.blank} if self.blank else {}) | dict(self.choices)
        chosen = dict(zip(self.places, value, strict=False))
        return {
            f"{self.name}.{key}": forms.ChoiceField(
                label=label, choices=choices, required=not self.blank, initial=chosen.get(key, "")
            )
            for key, label in self.places.items()
        }

    def read(self, cleaned: Mapping[str, Any]) -> Any:
        return [one for key in self.places if (one := cleaned[f"{self.name}.{key}"])]

    def problem_with(self, value: Any) -> str | None:
        fits = 1 <= len(value) <= len(self.places) and set(value) <= set(self.choices)
        return (
            None if fits and (self.blank or set(value) == set(self.choices)) else str(self.refusal)
        )

    def in_words(self, value: Any) -> str:
        return (", " if self.blank else ", then ").join(str(self.choices[one]) for one in value)
