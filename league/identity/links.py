"""The league's links to its other homes, typed one to a line: a name, and then its address."""

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator

from legion.core.refusals import Refusal
from legion.core.text import checked_name, checked_text

MOST_LINKS = 6
MAX_LABEL_LENGTH = 30
MAX_ADDRESS_LENGTH = 300

_check_address = URLValidator(schemes=["http", "https"])


def as_typed(links: list[dict[str, str]]) -> str:
    return "\n".join(f"{link['label']} {link['url']}" for link in links)


def checked_links(typed: str) -> list[dict[str, str]]:
    lines = [line for line in typed.splitlines() if line.strip()]
    if len(lines) > MOST_LINKS:
        raise Refusal(f"That is {len(lines):,} links; the limit is {MOST_LINKS}.", field="links")
    return [_checked_link(line, number) for number, line in enumerate(lines, start=1)]


def _checked_link(line: str, number: int) -> dict[str, str]:
    *words, url = line.split()
    checked_text(url, f"The address of link {number}", limit=MAX_ADDRESS_LENGTH, field="links")
    try:
        _check_address(url)
    except ValidationError:
        why = f"Link {number} must end with a whole address, such as https://forum.example.org."
        raise Refusal(why, field="links") from None
    name, what = " ".join(words).removesuffix(":"), f"The name of link {number}"
    return {"label": checked_name(name, what, limit=MAX_LABEL_LENGTH, field="links"), "url": url}
