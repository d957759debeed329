"""Every name that docs/compatibility.md promises, read from the code.

`python -m tests.manual.surface` adds the new ones to tests/data/promised.txt. It removes none.
"""

import os
import re
from argparse import ArgumentParser
from collections import defaultdict
from dataclasses import fields
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import get_args

import django
from django.urls import URLResolver, get_resolver

from legion.cli.main import COMMANDS
from legion.engine.events import Event

ROOT = Path(__file__).parents[2]
PROMISED = ROOT / "tests" / "data" / "promised.txt"


def promised():
    """As pairs: a thing, such as a command, and a part of it, such as a flag, or else ""."""
    lines = (line.partition(": ") for line in PROMISED.read_text(encoding="utf-8").splitlines())
    return {(thing, part) for thing, _, parts in lines for part in ("", *parts.split())}


def offered():
    things = [*_commands(), *_settings(), *_python(), *_events(), *_pages(), *_api()]
    return {(thing, str(part)) for thing, parts in things for part in ("", *parts)}


def _commands():
    for name in COMMANDS:
        parser = ArgumentParser(add_help=False)
        import_module(f"legion.cli.{name}").add_arguments(parser)
        for option in parser._actions:
            yield f"command {name}", option.option_strings
            flag = "".join(option.option_strings[:1])
            yield f"command {name}", [f"{flag}={choice}" for choice in option.choices or ()]
    for file in ROOT.glob("legion/ops/management/commands/[!_]*.py"):
        yield "command manage", [file.stem]


def _settings():
    """Those in the manual that something still reads."""
    readers = [*ROOT.glob("legion/**/*.py"), ROOT / "docker-compose.yml", ROOT / ".env.example"]
    read = "".join(file.read_text(encoding="utf-8") for file in readers)
    manual = (ROOT / "docs/hosting/settings.md").read_text(encoding="utf-8")
    yield "settings", [name for name in re.findall(r"(?m)^\| `([A-Z_]+)`", manual) if name in read]


def _python():
    """The manual's names, with those of their arguments that it gives."""
    manual = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    for module, row in re.findall(r"(?m)^\| `(legion\.[\w.]+)` \|(.*)", manual):
        for name, given in re.findall(r"`(\w+)\((.*?)\)`", row):
            taken = signature(getattr(import_module(module), name)).parameters
            yield f"python {module}.{name}", taken.keys() & re.findall(r"\w+", given)


def _events():
    for kind in get_args(Event):
        yield f"event {kind.__name__}", [field.name for field in fields(kind)]


def _pages(resolver=None, prefix="/"):
    for entry in (resolver or get_resolver()).url_patterns:
        address = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from _pages(entry, address)
        elif not address.startswith("/api/") or entry.name in ("api-docs", "api-schema"):
            yield f"page {re.sub('<.*?>', '*', address)}", ()


def _api():
    from drf_spectacular.generators import SchemaGenerator  # It needs Django to be set up.

    schema = SchemaGenerator().get_schema(public=True)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            yield f"api {path} {method.upper()}", _parts_of(operation)
    for name, component in schema["components"]["schemas"].items():
        for key, value in component["properties"].items():
            yield f"json {name}", [f"{key}:{_type(value)}"]
            choices = value.get("items", value).get("enum", ())
            yield f"json {name}", [f"{key}={choice}" for choice in choices if choice]


def _parts_of(operation):
    yield operation["operationId"]
    yield from (
        f"?{one['name']}" for one in operation.get("parameters", ()) if one["in"] == "query"
    )
    replies = {status: one for status, one in operation["responses"].items() if status < "400"}
    for label, body in {"takes": operation.get("requestBody"), **replies}.items():
        if body is not None:
            content = body.get("content", {}).get("application/json")
            yield f"{label}:{_type(content['schema']) if content else 'nothing'}"


def _type(value):
    if "$ref" in value:
        return value["$ref"].rsplit("/", 1)[1]
    if "items" in value:
        return f"[{_type(value['items'])}]"
    return "|".join(map(_type, value.get("allOf", value.get("oneOf", ())))) or value.get(
        "type", "any"
    )


def write(pairs):
    parts = defaultdict(list)
    for thing, part in sorted(pairs):
        parts[thing].append(part)
    lines = (f"{thing}:{' '.join(own)}".removesuffix(":") for thing, own in parts.items())
    PROMISED.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    write(promised() | offered())
