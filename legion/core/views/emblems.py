"""Choosing the picture of a belt or a team, and serving it."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models.fields.files import FieldFile
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from legion.core.emblems import emblem_path
from legion.core.forms import form_page, posted
from legion.core.pictures import (
    ACCEPTED,
    WHAT_IS_TAKEN,
    Picture,
    picture_response,
    uploaded_picture,
)
from legion.core.refusals import Refusal


class EmblemForm(forms.Form):
    picture = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": ACCEPTED}),
        help_text=f"A transparent background stays transparent. {WHAT_IS_TAKEN}",
    )
    remove = forms.BooleanField(required=False, label="Remove the picture")


def emblem_page(
    request: HttpRequest,
    current: FieldFile,
    change: Callable[[Picture | None], None],
    *,
    longest_side: int,
    **page: Any,
) -> HttpResponse:
    """For a view that has checked who is asking, since reading a picture is slow."""
    form = EmblemForm(posted(request), request.FILES or None)
    if not current:
        del form.fields["remove"]

    def save(data: dict[str, Any]) -> None:
        if data["picture"]:
            change(
                uploaded_picture(
                    data["picture"], by=request.user, longest_side=longest_side, field="picture"
                )
            )
        elif data.get("remove"):
            change(None)
        else:
            raise Refusal("Choose a picture.", field="picture")

    return form_page(
        request, form, save, button="Save", template="emblem.html", current=current, **page
    )


@require_safe
def emblem(request: HttpRequest, key: str) -> HttpResponse:
    """A new picture always has a new name, and an old one's file is deleted."""
    a_year = 365 * 24 * 60 * 60
    return picture_response(emblem_path(key), public=True, max_age=a_year, immutable=True)
