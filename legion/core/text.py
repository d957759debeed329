"""Users' text on its way into the database."""

import unicodedata

from legion.core.refusals import Refusal

MAX_KEY_LENGTH = 255
MAX_NOTE_LENGTH = 2_000


def name_key(name: str) -> str:
    """The same for names that read the same: ZOË is Zoë. SQLite's lower() knows only ASCII."""
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf" and c != "\0")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.split())[:MAX_KEY_LENGTH]


def with_the(name: str) -> str:
    """A belt's or a cup's name, for the middle of a sentence."""
    return name if name_key(name).startswith("the ") else f"the {name}"


def checked_text(
    text: str, what: str, *, limit: int, field: str | None = None, required: bool = False
) -> str:
    """Trimmed, with plain line ends, or a refusal. `what` starts a sentence: "The note"."""
    text = text.replace("\r\n", "\n").strip()
    if required and not text:
        raise Refusal(f"{what} is needed.", field=field)
    if len(text) > limit:
        raise Refusal(f"{what} is {len(text):,} characters; the limit is {limit:,}.", field=field)
    if "\0" in text or any("\ud800" <= c <= "\udfff" for c in text):
        raise Refusal(f"{what} has a character in it that isn't text.", field=field)
    return text


def checked_name(name: str, what: str, *, limit: int, field: str | None = "name") -> str:
    """One line, with something to see in it."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    name = checked_text(
        name if name_key(name) else "", what, limit=limit, field=field, required=True
    )
    if any(unicodedata.category(c) == "Cc" for c in name):
        raise Refusal(f"{what} has a control character in it.", field=field)
    return name


def checked_line(text: str, what: str, *, limit: int, field: str) -> str:
    """As a name, but it may be blank."""
    return text.strip() and checked_name(text, what, limit=limit, field=field)


def checked_reason(reason: str) -> str:
    return checked_text(reason, "A reason", limit=MAX_NOTE_LENGTH, field="reason", required=True)
