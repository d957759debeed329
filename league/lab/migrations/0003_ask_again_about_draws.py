from typing import Any

from django.db import migrations


def ask_again(apps: Any, schema_editor: Any) -> None:
    """Stored odds don't say who was left in a draw, which matters with three sides or more."""
    database = schema_editor.connection.alias
    odds = apps.get_model("lab", "MatchOdds").objects.using(database)
    drawn = odds.filter(draws__gt=0, match__show__season__finished_at=None)
    drawn.filter(line_up__sides__2__isnull=False).update(wins=None, draws=0)
    # Or the sweep would be given the same answers.
    runs = apps.get_model("lab", "Run").objects.using(database)
    runs.filter(study="match-odds", inputs__bout__sides__2__isnull=False).only("pk").delete()


class Migration(migrations.Migration):
    dependencies = [("lab", "0002_partial_draws")]

    operations = [migrations.RunPython(ask_again, migrations.RunPython.noop)]
