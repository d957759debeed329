"""Two kinds of request body that granian and Django don't settle between them."""

from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from legion.core.request_size import MAX_REQUEST_BYTES

MOST_BYTES_HEARD_OUT = 4 * MAX_REQUEST_BYTES


def reading_awkward_bodies(application: WSGIApplication) -> WSGIApplication:
    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        stated = environ.get("CONTENT_LENGTH", "")
        # Django would take a body of no stated length to be empty.
        is_chunked = "chunked" in environ.get("HTTP_TRANSFER_ENCODING", "").lower()
        # A sender that is cut off sees a broken connection, and not the refusal.
        is_too_big = stated.isdecimal() and MAX_REQUEST_BYTES < int(stated) <= MOST_BYTES_HEARD_OUT
        if not (is_chunked or is_too_big):
            return application(environ, start_response)
        with SpooledTemporaryFile(max_size=2**20) as body:
            length = 0
            for piece in _pieces(environ["wsgi.input"]):
                length += len(piece)
                if length <= MAX_REQUEST_BYTES and not is_too_big:
                    body.write(piece)
            body.seek(0)
            measured = {"CONTENT_LENGTH": stated or str(length), "wsgi.input": body}
            return application(environ | measured, start_response)

    return respond


def _pieces(stream: InputStream) -> Iterator[bytes]:
    left = MOST_BYTES_HEARD_OUT
    while left > 0 and (piece := stream.read(2**16)):
        left -= len(piece)
        yield piece
