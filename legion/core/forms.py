"""What the site's forms share."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.forms import BoundField, Widget
from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from legion.core.edits import Edit
from legion.core.refusals import Refusal
from legion.core.text import MAX_NOTE_LENGTH
from legion.core.versions import Subject

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class LongTextField(forms.CharField):
    """Browsers count a line end as one character and send two; this counts as they do."""

    def __init__(self, *, rows: int = 3, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str | None:
        return super().to_python(value.replace("\r\n", "\n") if isinstance(value, str) else value)


class ReasonForm(forms.Form):
    reason = LongTextField(max_length=MAX_NOTE_LENGTH, help_text="This goes in the public log.")


class OptionalReasonForm(forms.Form):
    reason = LongTextField(
        max_length=MAX_NOTE_LENGTH, required=False, help_text="This goes in the public log."
    )


def offer_choices(field: forms.Field, choices: Iterable[tuple[object, object]]) -> None:
    """For a field whose choices are known only once there is a request."""
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)


def offer_rows(field: forms.Field, rows: QuerySet[Any]) -> None:
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = rows


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. An empty POST is still a POST."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_into(form: forms.BaseForm) -> Iterator[None]:
    """Show an action's refusal on the form that asked, so that what was typed is kept."""
    try:
        yield
    except Refusal as refusal:
        for problem in refusal.problems:
            form.add_error(refusal.field if refusal.field in form.fields else None, problem)


@contextmanager
def refusals_flashed(request: HttpRequest) -> Iterator[None]:
    """Show an action's refusal on the next page, where there is no form to keep."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))


def form_page(
    request: HttpRequest,
    form: forms.BaseForm | Edit[Any],
    save: Callable[[dict[str, Any]], object],
    *,
    title: str,
    button: str,
    back: str,
    done: str = "",
    template: str = "form.html",
    about: Subject | None = None,
    **context: Any,
) -> HttpResponse:
    """A page that is one form: `save` gets the cleaned data, and then the reader goes `back`.

    To send them on to something that it has made, `save` returns a redirect.
    A form that opens with what is saved comes as an `Edit`, and one that confirms something says
    what it is `about`. form.html also shows `kicker` and `lead`, if they are given.
    """
    edit, form = (form, form.form) if isinstance(form, Edit) else (None, form)
    assert isinstance(form, forms.BaseForm)
    if form.is_valid():
        with (
            refusals_into(form),
            _as_seen(request, about),
            edit.saving() if edit else nullcontext(),
        ):
            reply = save(form.cleaned_data)
            if done:
                messages.success(request, done)
            return reply if isinstance(reply, HttpResponse) else redirect(back)
    context |= {"form": form, "edit": edit, "title": title, "button": button, "back": back}
    return render(request, template, context | {"acts_on": about and about.version})


def _as_seen(request: HttpRequest, subject: Subject | None) -> AbstractContextManager[None]:
    return subject.as_seen(request.POST.get("saw")) if subject else nullcontext()


def press(
    request: HttpRequest,
    act: Callable[[], object],
    *,
    back: str,
    done: str,
    about: Subject | None = None,
) -> HttpResponse:
    """A button with nothing to type: do it, and go back with a word on how it went.

    Unless its address says all that it acts on, give what it is `about`, and that version to
    partials/press.html.
    """
    with refusals_flashed(request):
        with _as_seen(request, about):
            act()
        messages.success(request, done)
    return redirect(back)


class UncutField(BoundField):
    """Given `maxlength`, a browser cuts a long paste short without a word. The server refuses."""

    def build_widget_attrs(
        self, attrs: dict[str, Any], widget: Widget | None = None
    ) -> dict[str, Any]:
        return super().build_widget_attrs(attrs, widget) | {"maxlength": False}


class FormRenderer(DjangoTemplates):
    bound_field_class = UncutField
