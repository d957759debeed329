"""Serving the pictures, at addresses that outlast a change of card, and uploading a poster."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.http import content_disposition_header, quote_etag
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from legion.core.forms import form_page, refusals_into
from legion.core.models import League
from legion.core.pictures import ACCEPTED, WHAT_IS_TAKEN, Picture
from matches.posters.actions import change_poster, uploaded_poster
from matches.posters.billing import league_design, match_design, show_design
from matches.posters.designs import Design
from matches.posters.files import file_of
from matches.shows.finding import league_match, show_at
from matches.shows.models import Show
from roster.accounts.decorators import HandlerRequest, staff_only

_LONGEST_NAME = 60


@require_safe
def poster(request: HttpRequest, pk: int, size: tuple[int, int]) -> HttpResponse:
    show = show_at(pk)
    is_draft = show.state == Show.State.DRAFT
    if is_draft and not request.user.is_staff:
        raise Http404
    return _picture(request, show_design(show, size), str(show), "poster", is_secret=is_draft)


@require_safe
def graphic(request: HttpRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
    assert match.show
    design, is_draft = match_design(match.show, match), match.show.state == Show.State.DRAFT
    return _picture(request, design, design.bouts[0].title, "graphic", is_secret=is_draft)


@require_safe
def name_plate(request: HttpRequest) -> HttpResponse:
    league = League.current()
    return _picture(request, league_design(league), league.name, "preview", is_secret=False)


def _picture(
    request: HttpRequest, design: Design, name: str, kind: str, *, is_secret: bool
) -> HttpResponse:
    etag = quote_etag(design.digest)
    response = get_conditional_response(request, etag)
    if response is None:
        response = HttpResponse(file_of(design), content_type="image/jpeg")
        stem = slugify(f"{name[:_LONGEST_NAME]} {kind}", allow_unicode=True)
        response["Content-Disposition"] = str(content_disposition_header(False, f"{stem}.jpg"))
    response["ETag"] = etag
    # Asked after each time, since a card can change, or be called off.
    patch_cache_control(response, no_cache=True, **{"private" if is_secret else "public": True})
    return response


class PosterForm(forms.Form):
    poster = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": ACCEPTED}),
        help_text=f"Any shape. {WHAT_IS_TAKEN}",
    )
    remove = forms.BooleanField(required=False, label="Go back to the drawn poster")


@staff_only
def upload(request: HandlerRequest, pk: int) -> HttpResponse:
    show = show_at(pk)
    form = PosterForm(request.POST, request.FILES) if request.method == "POST" else PosterForm()
    if not show.poster:
        form.fields["remove"].widget = forms.HiddenInput()
    picture: Picture | None = None
    if form.is_valid():
        with refusals_into(form):
            if file := form.cleaned_data["poster"]:
                picture = uploaded_poster(file, by=request.user)
            elif not form.cleaned_data["remove"]:
                form.add_error("poster", "Choose a picture.")

    def save(data: dict[str, Any]) -> None:
        change_poster(actor=request.user, show=show, picture=picture)

    return form_page(
        request,
        form,
        save,
        title="The poster",
        template="posters/upload.html",
        kicker=show,
        lead="Your own takes the place of the drawn one, and doesn't change with the card.",
        button="Save",
        back=show.get_absolute_url(),
        done="The poster is saved.",
        show=show,
    )
