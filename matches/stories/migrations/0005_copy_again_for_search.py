"""Some copies have struck words or forums' tags in them. The sweep makes those again."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q

_STRUCK = r"~~|\[/(s|strike|del)\]"


def forget_copies(apps: Apps, schema_editor: object) -> None:
    pieces = apps.get_model("stories", "Piece").objects.filter(body__iregex=_STRUCK)
    entries = apps.get_model("league", "WrittenEntry").objects.filter(text__iregex=_STRUCK)
    apps.get_model("stories", "SearchCopy").objects.filter(
        Q(source="piece", source_id__in=pieces.values("pk"))
        | Q(source="written entry", source_id__in=entries.values("pk"))
        | Q(plain__contains="[/")
    ).delete()


class Migration(migrations.Migration):
    dependencies = [("stories", "0004_index_for_lists"), ("league", "0001_initial")]

    operations = [migrations.RunPython(forget_copies, migrations.RunPython.noop)]
