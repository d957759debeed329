"""Who may reach the site, and how. `LEGION_URL` turns on everything that HTTPS needs."""

import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network

from legion.serving.errors import StartupError
from legion.serving.folder import DataFolder

_HOST = r"(?:[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])"
_PORT = r"(?::(?P<port>[1-9][0-9]{0,4}))?"
_LOOPBACK = ["127.0.0.0/8", "::1"]
# Django's own tests of a key.
_SHORTEST_KEY, _FEWEST_CHARACTERS = 50, 5


def public_url() -> str:
    """Blank unless the site is behind HTTPS."""
    if not (url := os.environ.get("LEGION_URL", "").lower()):
        return ""
    # Caddy reads this too, and would take a last slash to mean "the home page only".
    found = re.fullmatch(f"https://{_HOST}{_PORT}", url)
    if not found or int(found["port"] or 0) > 65535:
        raise StartupError(
            "LEGION_URL must look like https://fed.example.org: https, then a name in plain "
            "letters (or its xn-- form), with no slash at the end."
        )
    return url.removesuffix(":443")


def secret_key(folder: DataFolder, url: str) -> str:
    if not (key := os.environ.get("SECRET_KEY")):
        return folder.secret_key()
    is_weak = len(key) < _SHORTEST_KEY or len(set(key)) < _FEWEST_CHARACTERS
    if url and (is_weak or key.startswith("django-insecure-")):
        raise StartupError(
            f"SECRET_KEY must be {_SHORTEST_KEY} or more random characters on a public site. "
            "Leave it out, and Legion makes one."
        )
    return key


def allowed_hosts(url: str) -> list[str]:
    """The web server adds the addresses that it listens on."""
    public = [re.sub(r"^https://|:[0-9]+$", "", url)] if url else []
    named = _listed("ALLOWED_HOSTS", rf"\*|\.?{_HOST}", "names such as fed.example.org")
    return [".localhost", "127.0.0.1", "[::1]", *public, *named]


def trusted_origins(url: str) -> list[str]:
    shape = rf"https?://(?:\*\.)?{_HOST}{_PORT}"
    named = _listed("CSRF_TRUSTED_ORIGINS", shape, "origins such as https://fed.example.org")
    return [url, *named] if url else named


def trusted_proxies(url: str) -> list[IPv4Network | IPv6Network]:
    """Legion speaks no HTTPS itself, so a site that has it has a proxy: by default, a local one."""
    wanted = "addresses or networks such as 10.0.0.0/8"
    named = _listed("TRUSTED_PROXIES", ".+", wanted)
    try:
        return [ip_network(entry, strict=False) for entry in named or (_LOOPBACK if url else [])]
    except ValueError:
        raise _refusal("TRUSTED_PROXIES", wanted) from None


def _listed(variable: str, shape: str, wanted: str) -> list[str]:
    entries = os.environ.get(variable, "").lower().replace(",", " ").split()
    if not all(re.fullmatch(shape, entry) for entry in entries):
        raise _refusal(variable, wanted)
    return entries


def _refusal(variable: str, wanted: str) -> StartupError:
    return StartupError(f"{variable} must be {wanted}, separated by commas, and nothing more.")


def discord_application() -> tuple[str, str]:
    number = os.environ.get("LEGION_DISCORD_CLIENT_ID", "").strip()
    secret = os.environ.get("LEGION_DISCORD_CLIENT_SECRET", "").strip()
    if (number or secret) and not (re.fullmatch("[0-9]{17,20}", number) and secret):
        raise StartupError(
            "Set both LEGION_DISCORD_CLIENT_ID, which is a long number, and "
            "LEGION_DISCORD_CLIENT_SECRET, or neither."
        )
    return number, secret
