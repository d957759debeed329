"""Opening a .docx, which is a zip, without letting it swell."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import docx
from docx.document import Document

from legion.core.refusals import Refusal
from matches.stories.pasting import bounds

DAMAGED = "That isn't a Word file (.docx), or it is damaged."

_PICTURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8")
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Word file (.doc), or one with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF file",
    b"mimetypeapplication/vnd.oasis.opendocument": "an OpenDocument file, such as .odt",
}


def opened(content: bytes) -> Document:
    """The type is told by the content, whatever the file is called."""
    for sign, kind in _OTHER_KINDS.items():
        if sign in content[:100]:
            raise Refusal(f"That is {kind}. Save it as a plain .docx, or copy and paste its text.")
    try:
        return docx.Document(_unpacked(content))
    except Refusal:
        raise
    except Exception:  # on a damaged file, the zip and XML readers may raise anything
        raise Refusal(DAMAGED) from None


def _unpacked(content: bytes) -> BytesIO:
    """A zip can lie about its sizes, so each part is measured as it comes out."""
    copy, room, markup = BytesIO(), bounds.MAX_UNPACKED_MEGABYTES * 2**20, 0
    if content.count(b"PK\1\2") > bounds.MOST_PARTS:
        raise Refusal(f"That file has over {bounds.MOST_PARTS:,} parts inside it.")
    with ZipFile(BytesIO(content)) as packed, ZipFile(copy, "w") as stored:
        for name in set(packed.namelist()):
            if packed.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Refusal(DAMAGED)
            with packed.open(name) as file:
                part = file.read(room + 1)
            if (room := room - len(part)) < 0:
                raise Refusal(f"That file unpacks to over {bounds.MAX_UNPACKED_MEGABYTES} MB.")
            markup += 0 if part.startswith(_PICTURES) else part.count(b"<") + part.count(b"=")
            if markup > bounds.MOST_MARKUP:
                raise Refusal(bounds.TOO_INTRICATE)
            stored.writestr(name, part)
    return copy
