"""Reading backups with nothing of Legion's, and altering them."""

import hashlib
import json
from contextlib import suppress
from zipfile import ZipFile

from legion.engine.verification import Noted, verify

MANIFEST = "legion-backup.json"


def members(file):
    with ZipFile(file) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def tables(file):
    """Each table's rows as dictionaries, with JSON parsed, since the databases space it apart."""
    found = members(file)

    def parsed(value):
        if isinstance(value, str) and value.startswith(("{", "[")):
            with suppress(ValueError):
                return json.loads(value)
        return value

    return {
        name: [
            dict(zip(table["columns"], map(parsed, json.loads(line)), strict=True))
            for line in found[f"tables/{name}.jsonl"].splitlines()
        ]
        for name, table in json.loads(found[MANIFEST])["tables"].items()
    }


def pictures(file):
    return {name: data for name, data in members(file).items() if name.startswith("media/")}


def altered(source, target, files=None, manifest=lambda fields: None, *, checksums=True):
    """A copy with `files` put in, or taken out where None, and the manifest edited."""
    found = members(source)
    fields = json.loads(found[MANIFEST])
    for name, data in (files or {}).items():
        found[name] = data
        if checksums:
            fields["checksums"][name] = hashlib.sha256(data or b"").hexdigest()
    manifest(fields)
    with ZipFile(target, "w") as packed:
        for name, data in (found | {MANIFEST: json.dumps(fields)}).items():
            if data is not None:
                packed.writestr(name, data)
    return target


def verifies(client, roll):
    reply = client.get(f"/api/v1/matches/{roll.match_id}/transcript/?roll={roll.number}")
    return verify(reply.json(), Noted(None, None))
