from typing import Any

from django.db import migrations


def keep_places(apps: Any, schema_editor: Any) -> None:
    """No ids were kept, so what has gone is out of reach. A post carries on after it."""
    unreachable = {"id": "", "webhook": "", "thread": "", "digest": ""}
    posts = apps.get_model("stories", "Post").objects.using(schema_editor.connection.alias)
    for post in posts.filter(parts_sent__gt=0, state__in=["waiting", "failed"]):
        post.messages = [unreachable] * post.parts_sent
        post.parts = [{}] * post.parts_sent + post.parts
        post.save()


class Migration(migrations.Migration):
    dependencies = [("stories", "0010_channels_and_message_ids")]

    operations = [migrations.RunPython(keep_places, migrations.RunPython.noop)]
