"""Requests that don't state their length, which Django would take to be empty."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from legion.core.request_size import MAX_REQUEST_BYTES

_PIECE = 2**16


def measuring_chunked_requests(application: WSGIApplication) -> WSGIApplication:
    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "chunked" not in environ.get("HTTP_TRANSFER_ENCODING", "").lower():
            return application(environ, start_response)
        stream = environ["wsgi.input"]
        with SpooledTemporaryFile(max_size=2**20) as body:
            # A little past the limit is enough for the site to refuse it.
            while body.tell() <= MAX_REQUEST_BYTES and (piece := stream.read(_PIECE)):
                body.write(piece)
            measured = {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
            return application(environ | measured, start_response)

    return respond
