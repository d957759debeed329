import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("roster", "0002_trust"),
    ]

    operations = [
        migrations.AddField(
            model_name="handler",
            name="barred_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="handler",
            name="barred_for",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="handler",
            name="barred_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="handler",
            name="came_uninvited",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="handler",
            name="email_state",
            field=models.CharField(
                choices=[("new", "New"), ("on file", "On File"), ("confirmed", "Confirmed")],
                default="on file",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="handler",
            name="hidden_bios",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="handler",
            name="password_reset_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.CreateModel(
            name="ConfirmationMail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mail_due_at", models.DateTimeField(db_index=True, null=True)),
                ("mail_tries", models.PositiveSmallIntegerField(default=0)),
                (
                    "handler",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
