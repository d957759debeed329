import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import matches.stories.models.pieces


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matches", "0001_initial"),
        ("roster", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Piece",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("story", "Match story"),
                            ("promo", "Promo"),
                            ("scene", "Backstage scene"),
                            ("news", "News"),
                        ],
                        max_length=5,
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(default=0)),
                ("told_outcome", models.PositiveSmallIntegerField(null=True)),
                ("correction_is_told", models.BooleanField(default=False)),
                ("posted_by_staff", models.BooleanField(default=False)),
                ("cast_is_told", models.BooleanField(default=False)),
                ("taken_down_for", models.TextField(blank=True)),
                ("was_public", models.BooleanField(default=False)),
                ("form_token", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("handed_in_at", models.DateTimeField(db_index=True, null=True)),
                ("updated_at", models.DateTimeField(null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("title", models.CharField(blank=True, max_length=150)),
                ("draft_title", models.CharField(blank=True, max_length=150)),
                ("body", models.TextField(blank=True)),
                ("draft", models.TextField(blank=True)),
                (
                    "authors",
                    models.ManyToManyField(related_name="pieces", to=settings.AUTH_USER_MODEL),
                ),
                (
                    "before",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="matches.match",
                    ),
                ),
                ("characters", models.ManyToManyField(related_name="pieces", to="roster.wrestler")),
                (
                    "match",
                    models.OneToOneField(
                        null=True,
                        on_delete=matches.stories.models.pieces.back_to_draft,
                        related_name="story",
                        to="matches.match",
                    ),
                ),
                (
                    "show",
                    models.ForeignKey(
                        null=True,
                        on_delete=matches.stories.models.pieces.back_to_draft,
                        related_name="pieces",
                        to="matches.show",
                    ),
                ),
                (
                    "started_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("autosave", "Saved while typing"),
                            ("save", "Saved"),
                            ("restore", "Restored"),
                            ("hand-in", "Handed in"),
                            ("clash", "Set aside in a clash"),
                        ],
                        max_length=8,
                    ),
                ),
                ("begun_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("longest", models.PositiveIntegerField(default=0)),
                ("title", models.CharField(blank=True, max_length=150)),
                ("text", models.TextField(blank=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "piece",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="stories.piece",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="SearchCopy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.CharField(max_length=20)),
                ("source_id", models.PositiveBigIntegerField()),
                ("stamp", models.DateTimeField()),
                ("folded_title", models.TextField()),
                ("folded", models.TextField()),
                ("plain", models.TextField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("source", "source_id"), name="one_copy_to_a_text"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=20)),
                ("token", models.CharField(max_length=200)),
                ("thread", models.CharField(blank=True, max_length=20)),
                ("connected_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("quiet_until", models.DateTimeField(null=True)),
                ("stopped_because", models.CharField(blank=True, max_length=200)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_webhook")
                ],
            },
        ),
        migrations.CreateModel(
            name="Feud",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("name_key", models.CharField(max_length=255)),
                ("synopsis", models.TextField(blank=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("characters", models.ManyToManyField(related_name="feuds", to="roster.wrestler")),
                ("matches", models.ManyToManyField(related_name="feuds", to="matches.match")),
                (
                    "started_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="feuds_started",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("pieces", models.ManyToManyField(related_name="feuds", to="stories.piece")),
            ],
            options={
                "ordering": [
                    models.OrderBy(models.F("ended_at"), descending=True, nulls_first=True),
                    "-pk",
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("ended_at", None)),
                        fields=("name_key",),
                        name="one_running_feud_to_a_name",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("form_token", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("hidden_at", models.DateTimeField(null=True)),
                ("deleted_at", models.DateTimeField(null=True)),
                ("text", models.TextField()),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="comments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "show",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="matches.show",
                    ),
                ),
                (
                    "piece",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="stories.piece",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("piece__isnull", False), ("show", None)),
                            models.Q(("piece", None), ("show__isnull", False)),
                            _connector="OR",
                        ),
                        name="a_comment_has_one_subject",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("card", "Card"),
                            ("reminder", "Reminder"),
                            ("results", "Results"),
                            ("test", "Test"),
                        ],
                        max_length=8,
                    ),
                ),
                ("deadline", models.CharField(blank=True, max_length=100)),
                ("pinged", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("stale_at", models.DateTimeField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sent", "Sent"),
                            ("failed", "Failed"),
                            ("dropped", "Left out"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=7,
                    ),
                ),
                ("claimed_until", models.DateTimeField(null=True)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("waits", models.PositiveSmallIntegerField(default=0)),
                ("trouble", models.CharField(blank=True, max_length=200)),
                ("parts_sent", models.PositiveSmallIntegerField(default=0)),
                ("parts_left", models.JSONField(default=list)),
                (
                    "show",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="discord_posts",
                        to="matches.show",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("kind__in", ["card", "results"])),
                        fields=("show", "kind"),
                        name="one_card_and_one_results_post_to_a_show",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32, unique=True)),
                ("digest", models.CharField(max_length=64)),
                ("size", models.PositiveIntegerField()),
                ("alt", models.CharField(max_length=300)),
                ("uploaded_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "handler",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="uploads",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "picture",
                "ordering": ("-pk",),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("handler", "digest"), name="one_copy_of_a_picture"
                    )
                ],
            },
        ),
    ]
