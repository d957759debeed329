"""How every form's fields are drawn."""

from typing import Any

from django.forms import BoundField, Widget
from django.forms.renderers import DjangoTemplates


class UncutField(BoundField):
    """Given `maxlength`, a browser cuts a long paste short without a word. The server refuses."""

    def build_widget_attrs(
        self, attrs: dict[str, Any], widget: Widget | None = None
    ) -> dict[str, Any]:
        return super().build_widget_attrs(attrs, widget) | {"maxlength": False}


class FormRenderer(DjangoTemplates):
    bound_field_class = UncutField
