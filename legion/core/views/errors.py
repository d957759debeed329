"""Pages for requests that went wrong."""

import sys

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from legion.core.api.errors import error_body
from legion.core.middleware import MAX_REQUEST_BYTES, RequestTooBigError
from legion.core.outages import is_disk_full, is_outage


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestTooBigError):
        reason = f"The site takes {MAX_REQUEST_BYTES // 2**20} MB at a time. Send a smaller file."
        return _error(request, 413, "That is too much at once", reason)
    if isinstance(exception, RequestDataTooBig):
        megabytes = (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) // 2**20
        reason = f"A form can hold {megabytes} MB of text. Go back and shorten it."
        return _error(request, 413, "That is too much at once", reason)
    if isinstance(exception, TooManyFieldsSent):
        reason = f"A form can have {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields."
        return _error(request, 413, "That is too much at once", reason)
    reason = "Check the address, or go back and try again."
    return _error(request, 400, "That request made no sense here", reason)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = str(exception) or "Your account doesn't have the role for this page."
    return _error(request, 403, "Not your corner", reason)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, 404, "Count-out", "There is nothing at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if is_disk_full(error):
        reason = (
            "The server's disk is full, so nothing can be saved. "
            "Tell the commissioner, and try again once there is room."
        )
    elif is_outage(error):
        reason = "The league's database isn't answering just now. Try again in a minute."
    else:
        reason = (
            "The fault is Legion's, and it is in the server's log. "
            "Go back to get what you typed, and try again in a moment."
        )
        return _error(request, 500, "Something broke", reason)
    if request.method == "POST" and not request.path.startswith("/api/"):
        reason += " Keep this page open: reloading it sends what you typed again."
    response = _error(request, 503, "Back after this break", reason)
    response["Retry-After"] = "30"
    return response


def _error(request: HttpRequest, status: int, title: str, reason: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(error_body(status, reason), status=status)
    if request.headers.get("Accept") == "application/json":  # the site's own scripts
        return JsonResponse({"error": reason}, status=status)
    # A bad request may have been turned away before it had a session or a trusted host.
    known = request if status in (403, 404) else None
    page = render_to_string("error.html", {"title": title, "reason": reason}, known)
    return HttpResponse(page, status=status)


def dead_end(request: HttpRequest, title: str, reason: object, status: int) -> HttpResponse:
    """For a view that has nothing to offer but the reason."""
    return render(request, "error.html", {"title": title, "reason": reason}, status=status)
