"""Styles, scripts and fonts that a browser keeps for good, and yet never has stale.

Their addresses start with a stamp that changes whenever any of the files does. It is a folder, so
the relative addresses inside a file carry it too, and there is no build step.
"""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.middleware.gzip import GZipMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware  # type: ignore[import-untyped]

_STAMPED = re.compile(r"/static/(?P<stamp>[0-9a-f]{12})/(?P<name>.+)")


@cache
def current_stamp() -> str:
    paths = (
        Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list(None)
    )
    marks = sorted((path.name, (stat := path.stat()).st_size, stat.st_mtime_ns) for path in paths)
    return sha256(repr(marks).encode()).hexdigest()[:12]


class StampedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        # Other sites keep the address of a link's preview picture, so pictures have no stamp.
        if name and not name.startswith("img/"):
            name = f"{current_stamp()}/{name}"
        return super().url(name)


class StampedFiles(WhiteNoiseMiddleware):  # type: ignore[misc]  # it has no types
    def __call__(self, request: HttpRequest) -> Any:
        if not (asked := _STAMPED.fullmatch(request.path_info)):
            return super().__call__(request)
        # A page that was open during an upgrade asks with the old stamp, and gets the new file.
        request.path_info = f"/static/{asked['name']}"
        response = super().__call__(request)
        if asked["stamp"] == current_stamp() and response.status_code in (200, 304):
            response["Cache-Control"] = "public, max-age=31536000, immutable"
        if response.status_code == 200:
            # These are most of a first visit, and hold no secret for compression to give away.
            return GZipMiddleware(lambda _: response)(request)
        return response
