"""An address that lacks its last slash leads to the one that has it."""

from django.http import HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware


class _RedirectKeepingMethod(HttpResponsePermanentRedirect):
    # After a 301 a client sends its POST again as a GET, which succeeds and changes nothing.
    status_code = 308


class AddMissingSlash(CommonMiddleware):
    response_redirect_class = _RedirectKeepingMethod
