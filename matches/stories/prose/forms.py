"""Every form of a text, from one reading, and none out of proportion to what was typed."""

import pickle
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from html import escape
from typing import Literal

from django.core.cache import caches

from legion.core.picture_hosts import listed_hosts
from matches.stories.prose import notes
from matches.stories.prose.addresses import host_of
from matches.stories.prose.document import (
    STRIKE,
    Block,
    Box,
    Paragraph,
    Run,
    items_of,
    paragraphs_in,
)
from matches.stories.prose.html import html_of, is_shown
from matches.stories.prose.plain import plain_of
from matches.stories.prose.reading import read

MOST_GROWTH = 50

Form = Literal["html", "plain", "unspoilt", "notes"]
Writer = Callable[[Sequence[Block]], str]

_WRITERS: dict[Form, Writer] = {
    "plain": partial(plain_of, spoilers=True),
    "unspoilt": partial(plain_of, spoilers=False),
}


def form_of(text: str, form: Form) -> str:
    hosts = listed_hosts()
    digest = sha256(f"{hosts}{text}".encode(errors="surrogatepass")).hexdigest()
    if kept := caches["prose"].get(digest + form):
        return zlib.decompress(kept).decode()
    forms = all_forms(text, hosts)
    for name, written in forms.items():
        # Packed, so that even the most swollen is small enough to keep.
        caches["prose"].set(digest + name, zlib.compress(written.encode(), 1), timeout=None)
    return forms[form]


def all_forms(text: str, hosts: tuple[str, ...] = ()) -> dict[Form, str]:
    piece = fitting_of(text)
    html = piece.written_by(partial(html_of, hosts=hosts))
    runs = (run for paragraph in paragraphs_in(piece.blocks) for run in paragraph.runs)
    pictures = (run.source for run in runs if run.kind == "picture")
    unlisted = dict.fromkeys(host_of(one) for one in pictures if not is_shown(one, hosts))
    said = [*([notes.elsewhere(unlisted)] if unlisted else []), *piece.notes]
    others = {form: piece.written_by(write) for form, write in _WRITERS.items()}
    return {"html": html, "notes": "\n".join(said), **others}


def fitting_of(text: str) -> "Fitting":
    """Kept as well as the forms, since a copy depends on the forum and on where it is cut."""
    key = sha256(text.encode(errors="surrogatepass")).hexdigest()
    if kept := caches["prose"].get(key):
        fitting: Fitting = pickle.loads(zlib.decompress(kept))
    else:
        fitting = Fitting(text)
        caches["prose"].set(key, zlib.compress(pickle.dumps(fitting), 1), timeout=None)
    return fitting


class Fitting:
    """A mark is written again on every line that it spans, and so is a box's margin in Markdown.

    A form that this would swell too far is given without them.
    """

    def __init__(self, text: str) -> None:
        self.blocks, self.notes = read(text)
        self.most = MOST_GROWTH * len(text)
        if not _links_fit(self.blocks, self.most):
            self.blocks = self._bared()

    def written_by(self, write: Writer) -> str:
        written = write(self.blocks)
        return written if self._fits(written) else write(self._bared())

    def blocks_for(self, write: Writer) -> list[Block]:
        return self.blocks if self._fits(write(self.blocks)) else self._bared()

    def _fits(self, written: str) -> bool:
        """Measured as a feed would carry it."""
        return len(escape(written, quote=False)) <= self.most

    def _bared(self) -> list[Block]:
        self.notes[notes.SWOLLEN] = None
        return list(_bare(self.blocks))


def _links_fit(blocks: Sequence[Block], room: int) -> bool:
    """Found beforehand, since writing them all out could take gigabytes."""
    for paragraph in paragraphs_in(blocks):
        last = ""
        for run in paragraph.runs:
            is_link = run.kind != "break" and run.marks and run.marks[0].kind == "link"
            address = run.marks[0].value if is_link else ""
            if address != last:
                room -= len(address.replace("&", "&amp;"))
            if room < 0:
                return False
            last = address
    return True


def _bare(blocks: Sequence[Block], *, is_hidden: bool = False) -> Iterator[Block]:
    """The words and pictures, with spoilers still hidden and struck words still struck."""
    for block in blocks:
        match block:
            case Paragraph(runs, heading):
                bare = [run._replace(marks=(STRIKE,) * (STRIKE in run.marks)) for run in runs]
                yield Paragraph(bare, heading)
            case Box("spoiler", label, inside) if not is_hidden:
                yield Box("spoiler", label, list(_bare(inside, is_hidden=True)))
            case Box("list"):
                yield from _bare(items_of(block), is_hidden=is_hidden)
            case Box(_, label, inside):
                if label:
                    yield Paragraph([Run("text", label)])
                yield from _bare(inside, is_hidden=is_hidden)
            case _:
                yield block
