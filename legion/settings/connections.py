"""Reading the addresses of the database, Redis and the mail server.

They hold passwords, so no message quotes them.
"""

import os
import re
from collections.abc import Collection
from email.utils import parseaddr
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

import environ

from legion.serving.errors import StartupError

_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
_YES, _NO = ("true", "1", "yes", "on"), ("false", "0", "no", "off")


def database(sqlite_file: Path) -> dict[str, Any]:
    if not (url := os.environ.get("DATABASE_URL")):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": sqlite_file,
            "CONN_MAX_AGE": 60,
            "OPTIONS": {
                # Readers never wait for the writer, and writers queue instead of failing.
                "init_command": "PRAGMA journal_mode=WAL",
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
    try:
        import_module("psycopg")
    except ImportError:  # as on Windows on ARM, where it doesn't come with libpq
        raise StartupError("DATABASE_URL needs PostgreSQL's libpq library on the PATH.") from None
    options = {"connect_timeout": 5, **chosen.get("OPTIONS", {})}
    return {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True, **chosen, "OPTIONS": options}


def broker_url() -> str:
    if not (url := os.environ.get("REDIS_URL")):
        return "memory://localhost/"
    refusal = _refusal("REDIS_URL", "redis://HOST:PORT/NUMBER")
    parts = _split(url, ("redis", "rediss"), refusal)
    if not (parts.hostname and re.fullmatch(r"/?[0-9]*", parts.path)):
        raise refusal
    return _checking_certificate(parts) if parts.scheme == "rediss" else url


def _checking_certificate(parts: SplitResult) -> str:
    """Celery takes any certificate unless it is told, in words that it knows, not to."""
    options = dict(parse_qsl(parts.query))
    check = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if check not in ("required", "optional", "none"):
        raise StartupError("In REDIS_URL, ssl_cert_reqs must be required, optional or none.")
    by_name = "false" if check == "none" else "true"
    options = {"ssl_check_hostname": by_name, **options, "ssl_cert_reqs": check}
    return parts._replace(query=urlencode(options)).geturl()


def mail_server(public_url: str) -> dict[str, Any]:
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
    encryption = _mail_encryption(parts)
    return {
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": parts.port or _MAIL_PORTS[f"smtp+{encryption}" if encryption else "smtp"],
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_TLS": encryption == "tls",
        "EMAIL_USE_SSL": encryption == "ssl",
        "EMAIL_OWN_NAME": _own_name(public_url, parseaddr(sender)[1]),
    }


def _mail_encryption(parts: SplitResult) -> str:
    """Gives "tls", "ssl" or "". An option that was passed over might be one that asked for it."""
    refusal = StartupError(
        "EMAIL_URL must ask for one kind of encryption, with smtp+tls:// or ?tls=True, or with "
        "smtp+ssl:// or ?ssl=True. It takes no other option."
    )
    wanted, unwanted = set(parts.scheme.split("+")[1:]), set[str]()
    for option, answer in parse_qsl(parts.query.lower(), keep_blank_values=True):
        kind = option.removeprefix("email_").removeprefix("use_")
        if kind not in ("tls", "ssl") or answer not in _YES + _NO:
            raise refusal
        (wanted if answer in _YES else unwanted).add(kind)
    if len(wanted) > 1 or wanted & unwanted:
        raise refusal
    return "".join(wanted)


def _own_name(public_url: str, sender: str) -> str:
    """Strict mail servers want a full domain name, which a container or a laptop lacks."""
    site = urlsplit(public_url).hostname or ""
    is_full_name = re.search(r"\.[a-z][^.]*$", site)
    try:
        return site if is_full_name else sender.rpartition("@")[2].encode("idna").decode()
    except UnicodeError:
        raise StartupError("DEFAULT_FROM_EMAIL must end in a domain name.") from None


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
