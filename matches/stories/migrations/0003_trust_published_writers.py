from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Q, Subquery


def trust_published_writers(apps: Any, schema_editor: Any) -> None:
    """Writing that staff took down or hid earns no trust."""
    database = schema_editor.connection.alias

    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(database)

    out = rows("stories.Piece").filter(
        Q(show=None) | Q(show__state="published"), handed_in_at__isnull=False
    )
    comments = rows("stories.Comment").filter(hidden_at=None, deleted_at=None)
    entries = rows("league.WrittenEntry").filter(show__state="published")
    rows("roster.Handler").filter(
        Q(pk__in=out.values("authors"))
        | Q(pk__in=comments.values("author"))
        | Q(pk__in=rows("stories.Feud").values("started_by"))
        | Q(pk__in=entries.values("author"))
    ).update(vouched_for=True)


def note_who_handed_in(apps: Any, schema_editor: Any) -> None:
    hand_ins = apps.get_model("stories.Revision").objects.filter(
        piece=OuterRef("pk"), kind="hand-in"
    )
    pieces = apps.get_model("stories.Piece").objects.using(schema_editor.connection.alias)
    pieces.update(handed_in_by=Subquery(hand_ins.order_by("-pk").values("author")[:1]))


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0001_initial"),
        ("roster", "0002_trust"),
        ("stories", "0002_posts_that_wait"),
    ]

    operations = [
        migrations.RunPython(trust_published_writers, migrations.RunPython.noop),
        migrations.RunPython(note_who_handed_in, migrations.RunPython.noop),
    ]
