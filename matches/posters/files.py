"""Pictures are drawn when first asked for, and kept beside the uploads, out of backups."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from filelock import FileLock

from legion.core.disk import whole_or_not_at_all
from matches.posters.billing import show_design
from matches.posters.designs import TALL, Design
from matches.shows.models import Show

MOST_KEPT = 300


@dataclass(frozen=True)
class Poster:
    path: str
    """Its address on this site, which changes when the picture does."""
    content: bytes


def poster_of(show: Show) -> Poster | None:
    """None while the card is a draft. Drawing is slow, so no action may call this."""
    if show.state == Show.State.DRAFT:
        return None
    design = show_design(show, TALL)
    return Poster(f"{reverse('show-poster', args=[show.pk])}?v={design.digest}", file_of(design))


def file_of(design: Design) -> bytes:
    path = Path(settings.DATA_DIR, "drawn", f"{design.digest}.jpg")
    with suppress(FileNotFoundError):
        return path.read_bytes()
    # One at a time, across every process: a crowd draws once, and takes the memory of one.
    with FileLock(Path(settings.DATA_DIR, ".drawing.lock")):
        with suppress(FileNotFoundError):
            return path.read_bytes()
        from matches.posters.drawing import draw  # Its fonts take memory that an idle site needn't.

        content = draw(design)
        with suppress(OSError):  # A full disk only means drawing it again.
            _keep(path, content)
        return content


def _keep(path: Path, content: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    newest_first = sorted(path.parent.glob("*.jpg"), key=lambda one: -one.stat().st_mtime)
    for old in newest_first[MOST_KEPT - 1 :]:
        old.unlink()
    with whole_or_not_at_all(path) as file:
        file.write(content)
