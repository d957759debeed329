"""Reading LEGION_BACKUP_COPY. No message quotes a value, which may be a key in the wrong place."""

import os
import re
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from legion.ops.backups.places import Bucket, Folder, Place
from legion.serving.errors import StartupError
from legion.serving.folder import DataFolder

_BUCKET = re.compile(r"s3://([a-z0-9][\w.-]{1,62})((?:/\w[\w.-]*)*)/?", re.ASCII | re.IGNORECASE)
_ENDPOINT = r"https?://[\w.:\[\]-]+(/[\w-]+)*/?"
_KEY = r"[!-~]+"


def copy_place(data: DataFolder) -> Place | None:
    """It asks nothing of the place itself, whose absence mustn't keep the site from starting."""
    if not (named := os.environ.get("LEGION_BACKUP_COPY", "").strip()):
        return None
    if bucket := _BUCKET.fullmatch(named):
        return _bucket(bucket[1], bucket[2].strip("/"))
    path = Path(os.path.expanduser(named))  # noqa: PTH111
    if not path.is_absolute():
        raise StartupError(
            "LEGION_BACKUP_COPY must be a folder's full path, or look like s3://BUCKET/PREFIX, "
            "in letters, digits, dots, hyphens and underscores."
        )
    real = Path(os.path.realpath(path))
    if any(real.is_relative_to(os.path.realpath(own)) for own in (data.path, data.media)):
        raise StartupError("LEGION_BACKUP_COPY must be outside the data folder and its media.")
    return Folder(path)


def _bucket(name: str, prefix: str) -> Bucket:
    # The library heeds these, and one that is meant for another program could redirect a backup.
    for variable in [variable for variable in os.environ if variable.startswith("AWS_")]:
        del os.environ[variable]
    endpoint = _given("ENDPOINT", _ENDPOINT, "an address such as https://s3.example.org")
    if not _has_host_and_port(endpoint):
        raise StartupError("LEGION_BACKUP_ENDPOINT has a host or a port that can't be right.")
    region = _given("REGION", r"[\w-]*", "blank, or a name such as eu-west-1")
    return Bucket(
        name,
        prefix,
        endpoint=endpoint.rstrip("/"),
        region=region or "us-east-1",
        key_id=_given("KEY_ID", _KEY, "the id of its access key"),
        secret_key=_given("SECRET_KEY", _KEY, "the secret of its access key"),
    )


def _has_host_and_port(endpoint: str) -> bool:
    try:
        parts = urlsplit(endpoint)
        is_a_name = re.search(r"(^|\.)[a-z][\w-]*$", parts.hostname or "")
        return parts.port != 0 and bool(is_a_name or ip_address(parts.hostname or ""))
    except ValueError:
        return False


def _given(setting: str, shape: str, meaning: str) -> str:
    value = os.environ.get(f"LEGION_BACKUP_{setting}", "").strip()
    if not re.fullmatch(shape, value, re.ASCII | re.IGNORECASE):
        raise StartupError(f"For a bucket, LEGION_BACKUP_{setting} must be {meaning}.")
    return value
