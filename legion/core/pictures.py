"""Pictures that people upload. Only their pixels are kept."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage
from django.http import Http404, HttpResponse
from django.utils.cache import patch_cache_control
from filelock import FileLock

from legion.core import pixels
from legion.core.disk import whole_or_not_at_all
from legion.core.refusals import Refusal
from legion.core.throttle import RateLimit

if TYPE_CHECKING:
    from django.contrib.auth.models import AbstractBaseUser, AnonymousUser

MAX_MEGABYTES = 15
SECONDS_TO_DECODE = 60
UPLOADS = RateLimit("pictures", most=40, minutes=60)
"""Of portraits and other pictures together, by one handler."""
SUFFIX = ".webp"
ACCEPTED = "image/jpeg,image/png,image/webp,image/gif,image/avif,image/heic,image/heif,.heic,.heif"
"""For a file picker. Windows has no type for a HEIC photo, and goes by its name."""
WHAT_IS_TAKEN = f"{pixels.KINDS}, up to {MAX_MEGABYTES} MB."


@dataclass(frozen=True, slots=True)
class Picture:
    """Checked, upright, in sRGB, resized and encoded afresh, with no metadata."""

    content: bytes


def uploaded_picture(
    upload: IO[bytes], *, by: "AbstractBaseUser | AnonymousUser", longest_side: int, field: str
) -> Picture:
    """Counted against its sender's allowance. It is slow, so it comes before any action."""
    UPLOADS.spend(str(by.pk))
    return checked_picture(upload, longest_side=longest_side, field=field)


def checked_picture(upload: IO[bytes], *, longest_side: int, field: str | None = None) -> Picture:
    """The type is told by the content, whatever the file is called. A GIF gives its first frame."""
    # One at a time, across every process, so that several take no more memory than one.
    with FileLock(Path(settings.DATA_DIR, ".decoding.lock")):
        content = upload.read(MAX_MEGABYTES * 2**20 + 1)
        if len(content) > MAX_MEGABYTES * 2**20:
            cause = f"That file is over {MAX_MEGABYTES} MB. Choose a smaller copy."
            raise Refusal(cause, field=field)
        return _decoded(content, longest_side, field)


def _decoded(content: bytes, longest_side: int, field: str | None) -> Picture:
    # -P, or this folder's modules would hide the standard library's.
    command = [sys.executable, "-P", pixels.__file__, str(longest_side)]
    try:
        done = subprocess.run(
            command, input=content, stdout=subprocess.PIPE, timeout=SECONDS_TO_DECODE
        )
    except subprocess.TimeoutExpired:
        raise Refusal(pixels.TOO_COSTLY, field=field) from None
    if done.returncode == pixels.REFUSED:
        raise Refusal(done.stdout.decode(), field=field)
    if done.returncode < 0:  # killed, as when memory runs out
        raise Refusal(pixels.TOO_COSTLY, field=field)
    done.check_returncode()
    return Picture(done.stdout)


def picture_response(path: str, **cache_control: object) -> HttpResponse:
    try:
        with default_storage.open(path) as file:
            response = HttpResponse(file.read(), content_type="image/webp")
    except FileNotFoundError:
        raise Http404 from None
    patch_cache_control(response, **cache_control)
    return response


class WholeFiles(FileSystemStorage):
    """Django's own leaves a file cut short when the disk fills, or the process is killed."""

    def _save(self, name: str, content: "File[Any]") -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_or_not_at_all(path) as file:
            file.writelines(content.chunks())
        return name
