"""The limit on a whole request. Django limits only its text, and would store files of any size."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

from legion.core.middleware import Respond

MAX_REQUEST_BYTES = 32 * 2**20


class RequestTooBigError(BadRequest):
    pass


def limit_request_size(respond: Respond) -> Respond:
    def respond_if_small_enough(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > MAX_REQUEST_BYTES:
            raise RequestTooBigError
        return respond(request)

    return respond_if_small_enough
