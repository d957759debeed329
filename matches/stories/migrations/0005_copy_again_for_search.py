"""Old copies have struck words and forums' tags in them. The sweep makes new ones."""

from django.apps.registry import Apps
from django.db import migrations


def forget_copies(apps: Apps, schema_editor: object) -> None:
    apps.get_model("stories", "SearchCopy").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("stories", "0004_index_for_lists")]

    operations = [migrations.RunPython(forget_copies, migrations.RunPython.noop)]
