"""Saving a form over something that may have changed since its page was opened.

A field that this tab didn't touch keeps its saved value, and only one that was changed in both
places asks. Nothing is stored: the page carries a digest of what each field showed.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any, Generic, NamedTuple, TypeVar

from django import forms
from django.db import models
from django.http import HttpRequest, QueryDict
from django.utils.choices import flatten_choices

from legion.core.refusals import Refusal
from legion.core.versions import holding_still

F = TypeVar("F", bound=forms.BaseForm)
Values = dict[str, list[str]]
"""Each field as a browser would send it."""


class Shown(NamedTuple):
    """Digests of a field. They differ on a page that stays open after saving by itself."""

    on_page: str
    saved: str


class Edit(Generic[F]):
    """A form that changes something which is saved. Its page includes partials/edit.html.

    `form_for(data)` builds the form with what is saved as its initial values. It is called again
    under the league's lock, once `rows` have been read again, so it must work those values out
    itself. Fields to which `part_of` gives one name make sense only together, and count as one.
    Give `only` the fields that are saved, if others have initial values too.
    """

    def __init__(
        self,
        request: HttpRequest,
        form_for: Callable[[QueryDict | None], F],
        *rows: models.Model,
        part_of: Callable[[str], str] = str,
        only: Collection[str] | None = None,
        sent: QueryDict | None = None,
    ) -> None:
        self._form_for, self._rows, self._part_of, self._only = form_for, rows, part_of, only
        self._sent = request.POST if sent is None else sent
        self._shown, self._asked = _read_record(self._sent.get("shown", ""))
        self._touched: set[str] = set()
        self._clashing: list[str] = []
        self.form = self._unbound = form_for(None)
        self._saved = self._values_of(self._unbound)
        if request.method == "POST":
            self.form = form_for(self._merged())
            self._refuse_what_has_closed()

    @contextmanager
    def saving(self, *, with_faults: bool = False) -> Iterator[None]:
        """Hold the lock round the action that saves. Read the form's cleaned data inside.

        After a clash the block doesn't run. That is a `Refusal`, which the page explains. Nor does
        it if the form has faults, unless the action can save what is left `with_faults`.
        """
        with holding_still(*self._rows):
            self._unbound = self._form_for(None)
            if (saved := self._values_of(self._unbound)) != self._saved:
                self._saved = saved
                self.form.data = self._merged()
                self.form.full_clean()
            if self._clashing or (self.form.errors and not with_faults):
                raise Refusal
            yield

    @property
    def clashes(self) -> list[tuple[forms.BoundField, str]]:
        """Each field that was changed in both places, with what is saved in words."""
        return [
            (self.form[name], _in_words(self._unbound[name], self._saved[name]))
            for name in self._clashing
        ]

    @property
    def record(self) -> str:
        """For a page that is drawn from `form`, and so shows each clash."""
        enabled = (name for name, field in self.form.fields.items() if not field.disabled)
        digests = {name: _digest(self._saved[name]) for name in enabled if name in self._saved}
        return _record({name: Shown(one, one) for name, one in digests.items()}, self._clashing)

    def now_saved(self, form: F) -> None:
        """For a page that goes on after saving: the unbound `form` has what was stored."""
        # A field that saving took out of the form, by emptying it, is still on the page.
        self._saved = {name: [] for name in self._saved} | self._values_of(form)

    def record_in_place(self, stored: Collection[str]) -> str:
        """For a page that isn't drawn again, once the fields `stored` are `now_saved`."""
        fresh = {
            name: Shown(_digest(self._typed(name)), _digest(self._saved[name]))
            for name in self._touched.intersection(stored)
        }
        return _record(self._shown | fresh, [])

    def _values_of(self, form: F) -> Values:
        return {
            field.name: _as_sent(field.field.widget, field.value())
            for field in form.visible_fields()
            if not isinstance(field.field, forms.FileField)
            and (self._only is None or field.name in self._only)
        }

    def _merged(self) -> QueryDict:
        parts = defaultdict(list)
        for name in self._saved:
            parts[self._part_of(name)].append(name)
        data, self._touched, self._clashing = self._sent.copy(), set(), []
        for names in parts.values():
            is_given_up = self._sent.get("keep") == "saved" and not self._asked.isdisjoint(names)
            if is_given_up or not any(map(self._is_touched, names)):
                for name in names:
                    data.setlist(name, self._saved[name])
                continue
            self._touched.update(names)
            if any(map(self._has_moved, names)):
                self._clashing += [name for name in names if self._typed(name) != self._saved[name]]
        return data

    def _typed(self, name: str) -> list[str]:
        widget = self._unbound.fields[name].widget
        return _as_sent(widget, widget.value_from_datadict(self._sent, {}, name))

    def _is_touched(self, name: str) -> bool:
        if not self._shown:
            return True  # With no record of what was shown, the form is taken as it comes.
        if name not in self._shown:
            return name in self._sent
        if self._unbound.fields[name].widget.value_omitted_from_data(self._sent, {}, name):
            return False
        return _digest(self._typed(name)) != self._shown[name].on_page

    def _has_moved(self, name: str) -> bool:
        return name in self._shown and _digest(self._saved[name]) != self._shown[name].saved

    def _refuse_what_has_closed(self) -> None:
        """Django passes over a field that is disabled or gone, and the page would say "saved"."""
        for name in self._touched & self._shown.keys() & self.form.fields.keys():
            self.form.fields[name].disabled = False  # so that the action says why not
        for name in (self._shown.keys() - self.form.fields.keys()) & self._sent.keys():
            if _digest(_plain(self._sent.getlist(name))) != self._shown[name].on_page:
                self.form.add_error(
                    None,
                    "Something that you changed has closed or gone since you opened this page, "
                    "so nothing was saved. Save again to keep the rest.",
                )
                return


def _as_sent(widget: forms.Widget, value: Any) -> list[str]:
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    return _plain(value if isinstance(value, list | tuple) else [value])


def _plain(values: Collection[object]) -> list[str]:
    texts = (str(value) for value in values if value is not None)
    return sorted(
        filter(None, (t.replace("\r\n", "\n").replace("\r", "\n").strip() for t in texts))
    )


def _in_words(field: forms.BoundField, values: list[str]) -> str:
    widget = field.field.widget
    if isinstance(widget, forms.CheckboxInput):
        return "On" if values else "Off"
    if getattr(widget, "input_type", "") == "datetime-local":
        return "".join(values).replace("T", " ")
    choices: Any = flatten_choices(getattr(widget, "choices", ()))
    labels = {str(key): str(label) for key, label in choices}
    return ", ".join(labels.get(value, value) for value in values or [""])


def _digest(values: list[str]) -> str:
    return blake2b(json.dumps(values).encode(), digest_size=6).hexdigest()


def _record(shown: dict[str, Shown], asked: list[str]) -> str:
    return json.dumps([shown, asked], separators=(",", ":"))


def _read_record(record: str) -> tuple[dict[str, Shown], set[str]]:
    try:
        shown, asked = json.loads(record)
        return {name: Shown(*digests) for name, digests in shown.items()}, set(asked)
    except (ValueError, TypeError, AttributeError, RecursionError):
        return {}, set()
