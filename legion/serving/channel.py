"""A visitor's connection, on which a request's body waits until all of it has come."""

from contextlib import suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NoReturn

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from legion.core.middleware import MAX_REQUEST_BYTES

_MOST_IN_MEMORY = 2**17


class BodyNotKeptError(Exception):
    """Not an OSError, which Django would put down to the sender."""


class _Body:
    """One that can't be kept is still heard out: a sender who is cut off is never told why."""

    def __init__(self) -> None:
        self._file: IO[bytes] = SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        self._length = 0
        self._fault: OSError | None = None

    def __len__(self) -> int:
        return self._length

    def append(self, piece: bytes) -> None:
        self._length += len(piece)
        if self._length > MAX_REQUEST_BYTES or self._fault:
            self.close()
            return
        try:
            self._file.write(piece)
            self._file.flush()
        except OSError as error:
            self._fault = error

    def getfile(self) -> IO[bytes]:
        if self._fault or self._file.closed:
            return _Unreadable(self._fault)
        self._file.seek(0)
        return self._file

    def close(self) -> None:
        with suppress(OSError):  # closing tries again to write what didn't fit
            self._file.close()


class _Unreadable(BytesIO):
    def __init__(self, cause: OSError | None) -> None:
        self._cause = cause

    def read(self, size: int | None = -1) -> NoReturn:
        raise BodyNotKeptError from self._cause

    readline = read


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        receiver: Any = self.body_rcv
        if receiver is not None:
            receiver.buf = _Body()


class Channel(HTTPChannel):
    parser_class = _Parser

    def handle_write(self) -> None:
        # Waitress would spin while a thread writes, and so keep the interpreter from that thread.
        with self.outbuf_lock:
            super().handle_write()
