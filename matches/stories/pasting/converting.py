"""A paste or a Word file as text for the writing box, with its pictures uploaded."""

from base64 import b64decode
from binascii import Error as NotBase64
from dataclasses import dataclass
from io import BytesIO
from time import monotonic
from typing import IO
from urllib.parse import unquote_to_bytes

from legion.core.refusals import Refusal
from legion.engine.phrases import count_of
from matches.stories.models.pictures import MAX_ALT_LENGTH
from matches.stories.pasting import bounds, html, word
from matches.stories.pasting.parsing import parsed
from matches.stories.pasting.source import source_of
from matches.stories.pictures import upload_picture
from matches.stories.prose.addresses import OWN_PICTURE, checked_address
from matches.stories.prose.document import Block, Paragraph
from matches.stories.prose.plain import plain_of
from roster.accounts.models import Handler

_UNDESCRIBED = "A picture"
_AS_LONG_AS_AN_UPLOAD = "x" * 60


@dataclass(frozen=True)
class Converted:
    text: str
    """With a blank line at either end if what stands there can't share a line."""
    notes: list[str]
    is_plain: bool = False
    """Then the clipboard's own plain text is the truer copy."""


def from_html(*, actor: Handler, file: IO[bytes]) -> Converted:
    content, budget = _content(actor, file), bounds.Budget()
    reading = html.read(parsed(content), budget)
    text, notes = _written(actor, reading)
    return Converted(text, notes, reading.is_plain)


def from_word(*, actor: Handler, file: IO[bytes]) -> Converted:
    content, budget = _content(actor, file), bounds.Budget()
    document = word.as_html(content, budget)
    reading = html.read(document.page, budget)
    reading.losses |= document.losses
    unused = [
        f"Left out, from {where}: {' / '.join(dict.fromkeys(words))}"
        for where, words in document.unused.items()
    ]
    bounds.check_length(sum(map(len, unused)))
    text, notes = _written(actor, reading)
    if not text:
        raise Refusal("That file has no text in it.", *notes, *unused)
    return Converted(text, notes + unused)


def _content(actor: Handler, file: IO[bytes]) -> bytes:
    bounds.CONVERSIONS.spend(str(actor.pk))
    content = file.read(bounds.MAX_MEGABYTES * 2**20 + 1)
    if len(content) > bounds.MAX_MEGABYTES * 2**20:
        raise Refusal(f"It is over {bounds.MAX_MEGABYTES} MB. Try a part at a time.")
    return content


def _written(actor: Handler, reading: html.Reading) -> tuple[str, list[str]]:
    blocks = reading.blocks
    # Beforehand, so that a text that is refused leaves no pictures behind.
    stand_ins = {source: _address(source) or _AS_LONG_AS_AN_UPLOAD for source in reading.pictures}
    bounds.check_length(len(source_of(blocks, stand_ins)))
    addresses, notes = _kept_pictures(actor, reading.pictures)
    if reading.losses:
        notes.insert(0, f"Not kept: {'; '.join(sorted(reading.losses))}.")
    if undescribed := sum(not reading.pictures[source] for source in addresses):
        notes.append(
            f"{count_of(undescribed, 'picture')} came with no description. "
            "For readers who can't see, type one between the brackets of ![]."
        )
    if reading.is_plain:
        return plain_of(blocks, spoilers=True), notes
    text = source_of(blocks, addresses)
    return text and _gap(blocks[0]) + text + _gap(blocks[-1]), notes


def _gap(block: Block) -> str:
    return "" if isinstance(block, Paragraph) and not block.heading else "\n\n"


def _address(source: str) -> str:
    if OWN_PICTURE.fullmatch(source):
        return source
    return checked_address(source.replace(" ", "%20")) if source[:4].lower() == "http" else ""


def _kept_pictures(actor: Handler, pictures: dict[str, str]) -> tuple[dict[str, str], list[str]]:
    """An address for each that can be had, and a note on the rest."""
    addresses: dict[str, str] = {}
    causes: list[str] = []
    deadline = monotonic() + bounds.SECONDS_FOR_PICTURES
    for source, alt in pictures.items():
        try:
            addresses[source] = _address(source) or _uploaded(actor, source, alt, deadline)
        except Refusal as refusal:
            causes.append(str(refusal))
    return addresses, [
        f"{count_of(causes.count(cause), 'picture')} left out. {cause}"
        for cause in dict.fromkeys(causes)
    ]


def _uploaded(actor: Handler, source: str, alt: str, deadline: float) -> str:
    kind, _, encoded = source.partition(",")
    if not kind.startswith("data:"):
        raise Refusal(
            "Only its name was copied. Add it with Picture, or add the whole .docx with Word file."
        )
    if monotonic() > deadline:
        raise Refusal("There were too many to read at once. Add the rest with Picture.")
    try:
        content = b64decode(unquote_to_bytes(encoded)) if kind.endswith(";base64") else b""
    except NotBase64:
        content = b""
    alt = alt[:MAX_ALT_LENGTH] or _UNDESCRIBED
    return upload_picture(actor=actor, file=BytesIO(content), alt=alt).get_absolute_url()
