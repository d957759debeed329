"""Serving portraits."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from legion.core.pictures import picture_response
from roster.applications.models import Application
from roster.wrestlers.models import Wrestler
from roster.wrestlers.portraits import portrait_path

_A_MONTH = 30 * 24 * 60 * 60


@require_safe
def portrait(request: HttpRequest, key: str) -> HttpResponse:
    path = portrait_path(key)
    if Wrestler.objects.filter(portrait=path).exists():
        # A new picture always has a new name.
        return picture_response(path, public=True, max_age=_A_MONTH, immutable=True)
    if not Application.objects.visible_to(request.user).filter(portrait=path):
        raise Http404
    return picture_response(path, private=True, no_cache=True)
