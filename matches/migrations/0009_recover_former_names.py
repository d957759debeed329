"""Former names were not kept, but cards have them. Only those that fans were shown are taken."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from legion.core.text import name_key

MOST = 20


def recover_former_names(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    entrants = apps.get_model("matches", "Entrant").objects.using(alias)
    wrestlers = apps.get_model("roster", "Wrestler").objects.using(alias)
    billed = entrants.filter(wrestler__isnull=False, match__show__state__in=["locked", "published"])
    found: dict[int, dict[str, str]] = defaultdict(dict)
    for pk, now, then in billed.order_by("pk").values_list("wrestler", "wrestler__name", "name"):
        if name_key(then) != name_key(now):
            found[pk][name_key(then)] = then
    for pk, names in found.items():
        wrestlers.filter(pk=pk).update(former_names=list(names.values())[-MOST:])


class Migration(migrations.Migration):
    dependencies = [("matches", "0008_posters"), ("roster", "0009_former_names")]

    operations = [migrations.RunPython(recover_former_names, migrations.RunPython.noop)]
