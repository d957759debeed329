"""Serving portraits, whole or cropped, and masks."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from legion.core.pictures import picture_response
from roster.applications.models import Application
from roster.wrestlers.crops import face_file
from roster.wrestlers.masks.addresses import seed_in
from roster.wrestlers.masks.drawing import mask_file
from roster.wrestlers.models import Wrestler
from roster.wrestlers.portraits import portrait_path

# A new picture always has a new name.
_FOR_A_MONTH = {"public": True, "max_age": 30 * 24 * 60 * 60, "immutable": True}


@require_safe
def portrait(request: HttpRequest, key: str) -> HttpResponse:
    path = portrait_path(key)
    return picture_response(path, **_caching_if_visible(request, path))


@require_safe
def face(request: HttpRequest, key: str) -> HttpResponse:
    path = portrait_path(key)
    caching = _caching_if_visible(request, path)
    try:
        return _drawn(face_file(path), caching)
    except FileNotFoundError:
        raise Http404 from None


@require_safe
def mask(request: HttpRequest, key: str) -> HttpResponse:
    if (seed := seed_in(key)) is None:
        raise Http404
    return _drawn(mask_file(seed), _FOR_A_MONTH)


def _caching_if_visible(request: HttpRequest, path: str) -> dict[str, int]:
    if Wrestler.objects.filter(portrait=path).exists():
        return _FOR_A_MONTH
    if not Application.objects.visible_to(request.user).filter(portrait=path):
        raise Http404
    return {"private": True, "no_cache": True}


def _drawn(content: bytes, caching: dict[str, int]) -> HttpResponse:
    response = HttpResponse(content, content_type="image/webp")
    patch_cache_control(response, **caching)
    return response
