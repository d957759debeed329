from typing import Any

from django.db import migrations, models
from django.utils import timezone


def tell_calendars(apps: Any, schema_editor: Any) -> None:
    """A titled week loses its "Week N:", and calendars take a new name only from a newer event."""
    shows = apps.get_model("matches", "Show").objects
    now = timezone.now().isoformat()
    for pk, changes in (
        shows.filter(week__gt=0).exclude(title="").values_list("pk", "calendar_changes")
    ):
        newer = {key: [changes.get(key, [0])[0] + 1, now] for key in ("sheets", "writing", "out")}
        shows.filter(pk=pk).update(calendar_changes=newer)


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0004_more_endings"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="finish",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="show",
            name="blurb",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="show",
            name="date",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="show",
            name="venue",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.RunPython(tell_calendars, migrations.RunPython.noop),
    ]
