"""What a request's body is made of. Every value has one JSON type, and a limit."""

from collections.abc import Mapping
from typing import Any, NoReturn

from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.fields import SkipField
from rest_framework.settings import api_settings

from legion.core.numbers import MAX_ID
from legion.core.text import MAX_NOTE_LENGTH
from legion.core.versions import version_of


class Body(serializers.Serializer[Any]):
    """A JSON object. A key that it doesn't know is refused, since it is probably a slip."""

    default_error_messages = {"invalid": "Send a JSON object.", "null": "Send a JSON object."}

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := [k for k in data if k not in self.fields]):
            known = f"The keys are {', '.join(self.fields)}." if self.fields else "It takes none."
            raise serializers.ValidationError({k: [f"No such key. {known}"] for k in unknown})
        return super().to_internal_value(data)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if data is None and self.parent is None:
            whole = api_settings.NON_FIELD_ERRORS_KEY
            raise serializers.ValidationError({whole: [self.error_messages["null"]]})
        return super().run_validation(data)


class Text(serializers.CharField):
    """At most `limit` characters, none of them NUL or a lone surrogate. Actions do the trimming."""

    default_error_messages = {"invalid": "Send a string."}

    def __init__(self, limit: int, **options: Any) -> None:
        options.setdefault("allow_blank", not options.get("required", "default" not in options))
        super().__init__(max_length=limit, trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return data


class IdempotencyKey(Text):
    def __init__(self, **options: Any) -> None:
        words = "Any text of your own. Sending the same again makes no second one."
        super().__init__(64, required=False, help_text=words, **options)


class Version(Text):
    """In a reply, it stands for the keys that it `covers`. A request may send it back.

    `ApiView.unchanged` does the checking, so it is never among the values that are read.
    """

    def __init__(self, *covers: str, **options: Any) -> None:
        words = (
            "Send the last one read with a change, to have it refused if this has changed since."
        )
        super().__init__(64, required=False, allow_blank=False, help_text=words, **options)
        self.covers = covers

    def run_validation(self, data: Any = serializers.empty) -> NoReturn:
        super().run_validation(data)
        raise SkipField

    def get_attribute(self, instance: Any) -> str:
        return version_of([self._shown(instance, name) for name in self.covers])

    def _shown(self, instance: Any, name: str) -> object:
        field = self.parent.fields[name]  # type: ignore[attr-defined]
        try:
            value = field.get_attribute(instance)
        except SkipField:
            return None
        return None if value is None else field.to_representation(value)


class Whole(serializers.IntegerField):
    """A whole number from `least` to `most`."""

    default_error_messages = {"invalid": "Send a whole number."}

    def __init__(self, least: int, most: int, **options: Any) -> None:
        super().__init__(min_value=least, max_value=most, **options)

    def to_internal_value(self, data: Any) -> Any:
        if not (type(data) is int or (type(data) is float and data.is_integer())):
            self.fail("invalid")
        return int(data)


class Id(Whole):
    def __init__(self, **options: Any) -> None:
        super().__init__(1, MAX_ID, **options)


class Row(Id):
    """An id, which is read as the row that it names.

    Where the queryset has `visible_to`, a row that the caller may not see doesn't exist.
    """

    def __init__(self, rows: QuerySet[Any], **options: Any) -> None:
        self.rows = rows
        super().__init__(**options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        pk = super().run_validation(data)
        if not isinstance(pk, int):
            return pk
        rows = self.rows.all()
        if hasattr(rows, "visible_to"):
            rows = rows.visible_to(self.context["request"].user)
        if row := rows.filter(pk=pk).first():
            return row
        raise serializers.ValidationError(f"There is no {rows.model._meta.verbose_name} {pk}.")

    def to_representation(self, value: Any) -> int:
        return int(value.pk if isinstance(value, Model) else value)


class PictureAddress(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, help_text="Its address on this site, or null.", **options)

    def to_representation(self, value: Any) -> Any:
        return value.url if value else None


class Flag(serializers.BooleanField):
    default_error_messages = {"invalid": "Send true or false."}

    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class Several(serializers.ListField):
    """A list of at most `most`, which is counted before any of it is read."""

    def __init__(self, child: serializers.Field[Any, Any, Any, Any], most: int, **options: Any):
        super().__init__(child=child, max_length=most, **options)

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > (self.max_length or 0):
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)


class ReasonSerializer(Body):
    reason = Text(MAX_NOTE_LENGTH, help_text="This goes in the public log.")
