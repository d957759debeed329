"""Numbers that arrive as text, in an address or a form."""

MAX_ID = 999_999_999
"""The most that every database can look up."""


def whole_number(text: str | None, most: int = MAX_ID) -> int | None:
    """From 0 to `most`, in plain digits. Anything else is None."""
    digits = (text or "").strip()
    # `int` alone would take "-1" and "1_0", and raise an error of its own at thousands of digits.
    if digits.isascii() and digits.isdigit() and len(digits) <= len(str(MAX_ID)):
        return int(digits) if int(digits) <= most else None
    return None


def id_from(text: str | None) -> int:
    """For looking a row up. What isn't a number is 0, which no row has."""
    return whole_number(text) or 0
