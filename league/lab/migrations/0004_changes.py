from typing import Any

from django.db import migrations, models


def note_the_upgrade(apps: Any, schema_editor: Any) -> None:
    """So that whatever was being worked out is still collected."""
    database = schema_editor.connection.alias
    if apps.get_model("matches", "Show").objects.using(database).exists():
        apps.get_model("lab", "Change").objects.using(database).create()


class Migration(migrations.Migration):
    dependencies = [("lab", "0003_ask_again_about_draws")]

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.RunPython(note_the_upgrade, migrations.RunPython.noop),
    ]
