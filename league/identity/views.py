"""The commissioner's form for the league's look, and the files that come of it."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from league.identity import look, pictures
from league.identity.actions import change_look, change_names
from league.identity.links import MOST_LINKS, as_typed
from legion.core import names
from legion.core.edits import Edit
from legion.core.forms import LongTextField, form_page, refusals_into
from legion.core.models import MAX_INITIALS, MAX_TAGLINE_LENGTH, League
from legion.core.pictures import ACCEPTED, WHAT_IS_TAKEN, Picture, picture_response
from legion.core.versions import version_of
from roster.accounts.decorators import HandlerRequest, commissioner_only

_FOR_GOOD = {"public": True, "max_age": 365 * 24 * 60 * 60, "immutable": True}
_READERS = {"logo": pictures.uploaded_logo, "banner": pictures.uploaded_banner}
_TYPED = ("tagline", "initials", "main_colour", "accent_colour", "links")


def _picture_field(advice: str) -> forms.FileField:
    widget = forms.FileInput({"accept": ACCEPTED})
    return forms.FileField(required=False, widget=widget, help_text=f"{advice} {WHAT_IS_TAKEN}")


class LookForm(forms.Form):
    tagline = forms.CharField(
        required=False,
        max_length=MAX_TAGLINE_LENGTH,
        help_text="Under the league's name on the home page, in the footer and in link previews.",
    )
    initials = forms.CharField(
        required=False,
        max_length=MAX_INITIALS,
        help_text="They stand for the name on phones, and make a badge until there is a logo.",
    )
    main_colour = forms.CharField(
        widget=forms.ColorInput, help_text="The masthead, buttons and links."
    )
    accent_colour = forms.CharField(
        widget=forms.ColorInput, help_text="Highlights, and links on dark pages."
    )
    logo = _picture_field("Square is best. It goes on a dark ground.")
    remove_logo = forms.BooleanField(required=False, label="Remove the logo")
    banner = _picture_field(
        f"Best at {pictures.BANNER_WIDTH} by {pictures.BANNER_HEIGHT} pixels. "
        "Any other shape is cut to that, about its middle."
    )
    remove_banner = forms.BooleanField(required=False, label="Remove the banner")
    links = LongTextField(
        required=False,
        help_text=f"Up to {MOST_LINKS}, one to a line: a name and then its address, such as "
        "Forum https://forum.example.org",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for key, name in names.NAMES.items():
            self.fields[key] = forms.CharField(
                label=name.usual, required=False, max_length=names.MAX_LENGTH
            )

    def name_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in names.NAMES]

    def clean(self) -> dict[str, Any]:
        # Here too, so that a bad name is refused before any picture is stored.
        with refusals_into(self):
            names.checked_names(self.cleaned_data)
        return self.cleaned_data


@commissioner_only
def league_look(request: HandlerRequest) -> HttpResponse:
    def form_for(data: QueryDict | None) -> LookForm:
        league = League.current()
        saved = {field: getattr(league, field) for field in _TYPED} | league.names
        files = None if data is None else request.FILES
        return LookForm(data, files, initial=saved | {"links": as_typed(league.links)})

    edit = Edit(request, form_for, only=(*_TYPED, *names.NAMES))
    changed: dict[str, Picture | None] = {}
    if edit.form.is_valid():
        for field, read in _READERS.items():
            with refusals_into(edit.form):
                if upload := edit.form.cleaned_data[field]:
                    changed[field] = read(upload, by=request.user)
                elif edit.form.cleaned_data[f"remove_{field}"]:
                    changed[field] = None

    def save(data: dict[str, Any]) -> None:
        change_look(actor=request.user, pictures=changed, **{one: data[one] for one in _TYPED})
        change_names(actor=request.user, names={key: data[key] for key in names.NAMES})

    return form_page(
        request,
        edit,
        save,
        title="The league's look",
        template="identity/look.html",
        lead="Choose any colours. Each is made lighter or darker wherever text needs it.",
        button="Save",
        back=reverse("league-look"),
        done="The league's look is saved.",
    )


def _drawn(request: HttpRequest, content: str, content_type: str) -> HttpResponse:
    response = HttpResponse(content, content_type=f"{content_type}; charset=utf-8")
    is_current = request.GET.get("v") == version_of(content)
    patch_cache_control(response, **(_FOR_GOOD if is_current else {"no_store": True}))
    return response


@require_safe
def colours(request: HttpRequest) -> HttpResponse:
    return _drawn(request, look.stylesheet(League.current()), "text/css")


@require_safe
def badge(request: HttpRequest) -> HttpResponse:
    return _drawn(request, look.badge(League.current()), "image/svg+xml")


@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    league, path = League.current(), pictures.picture_path(key)
    if path not in (league.logo.name, league.banner.name):
        raise Http404
    return picture_response(path, **_FOR_GOOD)  # A new picture always has a new name.
