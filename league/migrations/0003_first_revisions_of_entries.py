from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_stored_entries(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    entries = apps.get_model("league", "WrittenEntry").objects.using(database)
    revisions = apps.get_model("league", "EntryRevision").objects.using(database)
    for entry in entries.exclude(author=None).iterator(25):
        assert entry.author_id
        revisions.create(
            entry=entry,
            author_id=entry.author_id,
            kind="save",
            begun_at=entry.saved_at,
            saved_at=entry.saved_at,
            longest=len(entry.text),
            text=entry.text,
        )


class Migration(migrations.Migration):
    dependencies = [("league", "0002_entry_revisions")]

    operations = [migrations.RunPython(keep_stored_entries, migrations.RunPython.noop)]
