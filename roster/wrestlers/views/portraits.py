"""Serving portraits."""

from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from legion.core.pictures import CONTENT_TYPE
from roster.applications.models import Application
from roster.wrestlers.models import Wrestler
from roster.wrestlers.portraits import portrait_path

_A_MONTH = 30 * 24 * 60 * 60


@require_safe
def portrait(request: HttpRequest, key: str) -> HttpResponse:
    path = portrait_path(key)
    is_public = Wrestler.objects.filter(portrait=path).exists()
    if not (is_public or Application.objects.visible_to(request.user).filter(portrait=path)):
        raise Http404
    try:
        with default_storage.open(path) as file:
            response = HttpResponse(file.read(), content_type=CONTENT_TYPE)
    except FileNotFoundError:
        raise Http404 from None
    if is_public:
        # A new picture always has a new name.
        patch_cache_control(response, public=True, max_age=_A_MONTH, immutable=True)
    else:
        patch_cache_control(response, private=True, no_cache=True)
    return response
