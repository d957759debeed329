"""What the site's forms share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms

from legion.core.refusals import Refusal


@contextmanager
def refusals_into(form: forms.BaseForm) -> Iterator[None]:
    """Show an action's refusal on the form that asked, so that what was typed is kept."""
    try:
        yield
    except Refusal as refusal:
        for problem in refusal.problems:
            form.add_error(refusal.field if refusal.field in form.fields else None, problem)
