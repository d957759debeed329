"""Bios were plain text. Whatever in them would now be taken for a mark gets a backslash."""

import re
from typing import Any

from django.db import migrations

PROSE = ("attire", "persona", "promo", "finisher_description")
ADDED = dict.fromkeys(("nicknames", "picture_base", "entrance", "signature_moves"), "")

_IN_A_LINE = re.compile(
    r"[\\`*\[]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|(?<=~)~|&(?=#?\w+;)|<(?=[^\s<>:@]*+[:@])"
)
_OPENING = re.compile(
    r"\s*+(?:\d{1,9}(?=[.)](?:\s|$))|(?=#+(?:\s|$)|>|[-+](?:\s|$)|[-|:][-|:\s]*$))"
)


def as_prose(text: str) -> str:
    lines = []
    for line in _IN_A_LINE.sub(r"\\\g<0>", text).splitlines(keepends=True):
        opening = _OPENING.match(line)
        lines.append(f"{opening[0]}\\{line[opening.end() :]}" if opening else line)
    return "".join(lines)


def _escaped(bio: dict[str, Any]) -> dict[str, Any]:
    return {name: as_prose(value) if name in PROSE else value for name, value in bio.items()}


def keep_bios_as_they_showed(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("roster", model).objects.using(schema_editor.connection.alias)

    for characters in (rows("Wrestler"), rows("Application")):
        for pk in list(characters.values_list("pk", flat=True)):
            character = characters.filter(pk=pk)
            character.update(**_escaped(character.values(*PROSE).get()))
    for pk, sent in list(rows("Application").values_list("pk", "as_sent")):
        if sent:
            # Without the blanks, staff would read what is typed in those fields before it is sent.
            rows("Application").filter(pk=pk).update(as_sent=ADDED | _escaped(sent))
    for pk, bios in list(rows("Handler").values_list("pk", "hidden_bios")):
        if bios:
            escaped = {wrestler: _escaped(bio) for wrestler, bio in bios.items()}
            rows("Handler").filter(pk=pk).update(hidden_bios=escaped)


class Migration(migrations.Migration):
    dependencies = [("roster", "0005_fuller_bios")]

    operations = [migrations.RunPython(keep_bios_as_they_showed, migrations.RunPython.noop)]
