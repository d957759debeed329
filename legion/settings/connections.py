"""Reading the addresses of the database, Redis and the mail server.

They hold passwords, so no message quotes them.
"""

import os
import re
from collections.abc import Collection
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ

from legion.serving.errors import StartupError

_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def database(sqlite_file: Path) -> dict[str, Any]:
    if not (url := os.environ.get("DATABASE_URL")):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": sqlite_file,
            "CONN_MAX_AGE": 60,
            "OPTIONS": {
                # Readers never wait for the writer, and writers queue instead of failing.
                # Each thread has a cache of its own, kept small: the system's does as well.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-512",
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
            },
        }
    refusal = _refusal("DATABASE_URL", "postgres://USER:PASSWORD@HOST:PORT/NAME")
    if not _split(url, ("postgres", "postgresql"), refusal).path.strip("/"):
        raise refusal
    try:
        chosen = environ.Env.db_url_config(url)
    except ValueError:
        raise refusal from None
    options = {"connect_timeout": 5, **chosen.get("OPTIONS", {})}
    return {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True, **chosen, "OPTIONS": options}


def broker_url() -> str:
    if not (url := os.environ.get("REDIS_URL")):
        return "memory://localhost/"
    refusal = _refusal("REDIS_URL", "redis://HOST:PORT/NUMBER")
    parts = _split(url, ("redis", "rediss"), refusal)
    if not (parts.hostname and re.fullmatch(r"/?[0-9]*", parts.path)):
        raise refusal
    return url


def mail_server() -> dict[str, Any]:
    """Empty when the site sends no mail."""
    if not (url := os.environ.get("EMAIL_URL")):
        return {}
    refusal = _refusal("EMAIL_URL", "smtp+tls://USER:PASSWORD@HOST:PORT")
    parts = _split(url, _MAIL_PORTS, refusal)
    if not parts.hostname:
        raise refusal
    sender = os.environ.get("DEFAULT_FROM_EMAIL", "")
    if not (sender.isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(sender)[1])):
        raise StartupError("EMAIL_URL needs DEFAULT_FROM_EMAIL: the address that mail comes from.")
    port = parts.port or _MAIL_PORTS[parts.scheme]
    return {**environ.Env.email_url_config(url), "EMAIL_PORT": port}


def _refusal(variable: str, shape: str) -> StartupError:
    return StartupError(
        f"{variable} must look like {shape}. In a password, write / as %2F, ? as %3F and # as %23."
    )


def _split(url: str, schemes: Collection[str], refusal: StartupError) -> SplitResult:
    try:
        parts = urlsplit(url)
        has_good_port = parts.port != 0
    except ValueError:
        raise refusal from None
    # A bare / ? or # cuts a password in two, and later messages would show it as a host or a name.
    is_cut = "@" in parts.path + parts.query + parts.fragment
    has_scheme = url.startswith(tuple(f"{scheme}://" for scheme in schemes))
    if is_cut or not (has_scheme and has_good_port and url.isprintable()):
        raise refusal
    return parts
