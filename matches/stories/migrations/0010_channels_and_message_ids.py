import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("stories", "0009_missed_deadlines")]

    operations = [
        migrations.RemoveConstraint("webhook", "one_webhook"),
        migrations.AddConstraint(
            "webhook",
            models.CheckConstraint(
                condition=models.Q(id__in=[1, 2, 3]), name="webhook_to_a_channel"
            ),
        ),
        migrations.RemoveConstraint("post", "one_card_and_one_results_post_to_a_show"),
        migrations.AddConstraint(
            "post",
            models.UniqueConstraint(
                fields=("show", "kind"),
                condition=models.Q(kind__in=["card", "results", "show"]),
                name="one_post_of_a_kind_to_a_show",
            ),
        ),
        migrations.RenameField("post", "deadline", "key"),
        migrations.RenameField("post", "parts_left", "parts"),
        migrations.AlterField(
            "post",
            "kind",
            models.CharField(
                choices=[
                    ("card", "Card"),
                    ("old-card", "Old Card"),
                    ("reminder", "Reminder"),
                    ("results", "Results"),
                    ("show", "Show"),
                    ("piece", "Piece"),
                    ("staff", "Staff"),
                    ("test", "Test"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddField(
            "post",
            "channel",
            models.PositiveSmallIntegerField(
                choices=[
                    (1, "Cards and results"),
                    (2, "Promos and news"),
                    (3, "Messages for staff"),
                ],
                default=1,
            ),
        ),
        migrations.AddField(
            "post",
            "piece",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="stories.piece",
            ),
        ),
        migrations.AddField("post", "changes", models.PositiveIntegerField(default=0)),
        migrations.AddField("post", "messages", models.JSONField(default=list)),
        migrations.AddField("post", "is_cut_short", models.BooleanField(default=False)),
    ]
