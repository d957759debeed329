"""Where writing may link to, and which pictures it may show."""

import re
from collections.abc import Callable
from urllib.parse import quote

MAX_ADDRESS_LENGTH = 2_000

Resolver = Callable[[str], str]
"""Makes the site's own addresses absolute."""

OWN_PICTURE = re.compile(r"/media/pictures/[0-9a-f]{32}\.webp")
BARE_ADDRESS = re.compile(
    r"""\bhttps?://(?:[^\s<>"()\[\]]|\([^\s<>"()]*\))+(?<![.,;:!?'*_”’…])""", re.IGNORECASE
)
_ALLOWED = re.compile(r"https?://[^/\s]\S*|mailto:\S+|/(?![/\\])[^\s\\]+/[^\s\\]*", re.IGNORECASE)
_HOST = re.compile(r"https?://([^/?#]+)", re.IGNORECASE)
_PICTURE_FILE = re.compile(r"(?:https?:)?//[^/ ]+/.*\.(?:png|jpe?g|gif|webp)", re.IGNORECASE)
_HOST_FIRST = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}(?:[/?#]\S*)?", re.IGNORECASE)


def host_of(address: str) -> str:
    """Blank unless it is on the web. Any port or login stays, so that it passes for no other."""
    match = _HOST.match(address)
    return match[1].lower() if match else ""


def resolver_for(site: str) -> Resolver:
    return lambda address: site.rstrip("/") + address if address.startswith("/") else address


def picture_address(typed: str) -> str:
    """Forums take one with no scheme, or with spaces in its file's name."""
    if _PICTURE_FILE.fullmatch(typed):
        typed = typed.replace(" ", "%20")
    return checked_address(f"https:{typed}" if typed.startswith("//") else typed)


def checked_address(typed: str) -> str:
    """Blank unless it is for the web, e-mail or this site. Nothing in it can end a tag or link."""
    address = typed.strip()
    if len(address) > MAX_ADDRESS_LENGTH:
        return ""
    if _HOST_FIRST.fullmatch(address):
        address = f"https://{address}"
    return quote(address, safe="%/:?#@!$&*+,;=~") if _ALLOWED.fullmatch(address) else ""
