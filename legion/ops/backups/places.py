"""The places off the server where copies of backups go. Imports no Django.

A file appears in one whole or not at all. Each raises `OSError`, in words that staff may see.
"""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from legion.core.disk import require_room, whole_or_not_at_all

if TYPE_CHECKING:
    from obstore.store import S3Store

PIECE_MEGABYTES = 5
SECONDS_FOR_A_PIECE = 60
PRIVACY_CHECK = "legion-privacy-check.txt"

_PIECE = PIECE_MEGABYTES * 2**20
_MOST_PIECES = 10_000  # in one upload, by S3's rules
# The library's own message quotes the server's, which may quote a key. The first that fits.
_CAUSES = {
    "NoSuchBucket": "There is no such bucket",
    "RequestTimeTooSkewed": "The bucket says that this server's clock is wrong",
    "AuthorizationHeaderMalformed|Redirect": "The bucket is in another region",
    "401 Unauthorized|403 Forbidden": "The bucket refused the keys, or they don't allow this",
    "429 Too Many|503 Service": "The bucket's server is too busy",
    "404 Not Found": "The bucket, or the copy in it, isn't there",
    "status code": "The bucket's server refused the request",
    "TimedOut|timed out": "The bucket's server didn't answer in time",
    "Certificate": "The bucket's server has a certificate that can't be trusted",
    "": "The bucket's server couldn't be reached, or its answer made no sense",
}


@dataclass(frozen=True)
class Folder:
    path: Path

    def sizes(self) -> dict[str, int]:
        """Of its files, by name."""
        files = [file for file in self._existing().iterdir() if file.name.startswith("legion-")]
        return {file.name: file.stat().st_size for file in files if file.is_file()}

    def put(self, name: str, source: Path) -> None:
        require_room(self._existing(), source.stat().st_size)
        with source.open("rb") as original, whole_or_not_at_all(self.path / name) as copy:
            shutil.copyfileobj(original, copy)

    def read(self, name: str) -> Iterator[bytes]:
        with (self.path / name).open("rb") as file:
            while piece := file.read(_PIECE):
                yield piece

    def delete(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)

    def _existing(self) -> Path:
        # Making it could put the copies on the very disk that they are meant to outlive.
        if not self.path.is_dir():
            raise OSError("The folder isn't there, or its disk isn't mounted")
        return self.path


@dataclass(frozen=True)
class Bucket:
    name: str
    prefix: str
    endpoint: str
    region: str
    key_id: str = field(repr=False)
    secret_key: str = field(repr=False)

    def sizes(self) -> dict[str, int]:
        """Of its files, by name."""
        with self._store() as store:
            return {file["path"]: file["size"] for file in store.list_with_delimiter()["objects"]}

    def put(self, name: str, source: Path) -> None:
        self._require_privacy()
        piece = max(_PIECE, source.stat().st_size // _MOST_PIECES + 1)
        with self._store() as store:
            store.put(name, source, chunk_size=piece, max_concurrency=1)

    def read(self, name: str) -> Iterator[bytes]:
        """A request to a piece, since the time allowed is for a whole request."""
        with self._store() as store:
            size = store.head(name)["size"]
            for start in range(0, size, _PIECE):
                yield bytes(store.get_range(name, start=start, end=min(start + _PIECE, size)))

    def delete(self, name: str) -> None:
        with self._store() as store:
            store.delete(name)

    def _require_privacy(self) -> None:
        """Legion makes nothing public, but a bucket's own policy may."""
        with self._store() as store:
            store.put(PRIVACY_CHECK, b"Legion sends no backup here if a stranger can read this.\n")
        is_public = False
        # Providers refuse a stranger with 400, 401, 403 or 404.
        with suppress(OSError), self._store(as_a_stranger=True) as store:
            is_public = bool(store.head(PRIVACY_CHECK))
        if is_public:
            raise OSError("Anyone can read the bucket, so no backup is sent to it")

    @contextmanager
    def _store(self, *, as_a_stranger: bool = False) -> Iterator[S3Store]:
        from obstore.exceptions import BaseError
        from obstore.store import S3Store

        patience = timedelta(seconds=SECONDS_FOR_A_PIECE)
        try:
            yield S3Store(
                self.name,
                prefix=self.prefix or None,
                endpoint=self.endpoint,
                region=self.region,
                access_key_id=self.key_id,
                secret_access_key=self.secret_key,
                skip_signature=as_a_stranger,
                disable_bulk_delete=True,  # not every provider has it
                client_options={"timeout": patience, "allow_http": True},
                # So a busy server is asked again, and one that hangs is waited for only once.
                retry_config={"max_retries": 3, "retry_timeout": patience / 2},
            )
        except (BaseError, OSError) as error:
            cause = next(words for sign, words in _CAUSES.items() if re.search(sign, str(error)))
            raise OSError(cause) from None


Place = Folder | Bucket
