import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import roster.accounts.models
import roster.seasons.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Handler",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                ("username", models.CharField(max_length=40, unique=True)),
                ("username_key", models.CharField(max_length=255, unique=True)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("contact", models.CharField(blank=True, max_length=200)),
                ("wants_email", models.BooleanField(default=True)),
                ("wants_reminders", models.BooleanField(default=True)),
                ("discord_id", models.CharField(blank=True, max_length=20)),
                ("time_zone", models.CharField(blank=True, max_length=64)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("handler", "Handler"),
                            ("booker", "Booker"),
                            ("commissioner", "Commissioner"),
                        ],
                        default="handler",
                        max_length=12,
                    ),
                ),
                ("is_active", models.BooleanField(default=True)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["username_key"],
            },
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("read_only", models.BooleanField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_used_at", models.DateTimeField(null=True)),
                (
                    "handler",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "token",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="ResetMail",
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
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(unique=True)),
                ("name", models.CharField(max_length=60)),
                ("starting_hp", models.PositiveSmallIntegerField(default=60)),
                ("hp_cap", models.PositiveSmallIntegerField(default=100)),
                (
                    "move_check",
                    models.CharField(
                        choices=[("lowest", "lowest"), ("average", "average"), ("each", "each")],
                        default="lowest",
                        max_length=10,
                    ),
                ),
                ("move_caps", models.JSONField(blank=True, default=dict)),
                (
                    "champions",
                    models.CharField(
                        choices=[
                            ("ever", "Anyone who has won a Dunn Cup"),
                            ("last", "The last winners only"),
                        ],
                        default="ever",
                        max_length=4,
                    ),
                ),
                ("award_hp", models.JSONField(default=roster.seasons.models.default_award_hp)),
                ("team_count", models.PositiveSmallIntegerField(default=4)),
                ("team_size", models.PositiveSmallIntegerField(default=4)),
                ("pick_minutes", models.PositiveIntegerField(blank=True, default=720, null=True)),
                ("weeks", models.JSONField(default=roster.seasons.models.default_weeks)),
                ("win_points", models.JSONField(default=roster.seasons.models.default_win_points)),
                (
                    "draw_points",
                    models.JSONField(default=roster.seasons.models.default_draw_points),
                ),
                ("tie_breaks", models.JSONField(default=roster.seasons.models.default_tie_breaks)),
                ("first_deadline", models.DateTimeField(blank=True, null=True)),
                ("first_week", models.PositiveSmallIntegerField(default=1)),
                ("schedule_zone", models.CharField(blank=True, max_length=64)),
                ("weeks_between_shows", models.PositiveSmallIntegerField(default=1)),
                ("days_to_write", models.PositiveSmallIntegerField(default=3)),
                ("rolls_on_lock", models.BooleanField(default=True)),
                ("publishes_on_time", models.BooleanField(default=False)),
                (
                    "lab",
                    models.CharField(
                        choices=[
                            ("on", "On"),
                            ("no-search", "On, without its search for a better list"),
                            ("off", "Off"),
                        ],
                        default="on",
                        max_length=10,
                    ),
                ),
                ("shows_odds", models.BooleanField(default=False)),
                ("has_cards", models.BooleanField(default=False)),
                ("deck", models.JSONField(default=roster.seasons.models.default_deck)),
                ("has_orders", models.BooleanField(default=False)),
                ("has_referees", models.BooleanField(default=False)),
                ("referees", models.JSONField(default=roster.seasons.models.default_referees)),
                ("has_time_limits", models.BooleanField(default=False)),
                ("time_limit", models.PositiveSmallIntegerField(blank=True, default=40, null=True)),
                ("has_stamina", models.BooleanField(default=False)),
                ("has_conditions", models.BooleanField(default=False)),
                ("has_arena", models.BooleanField(default=False)),
                ("has_advance_orders", models.BooleanField(default=False)),
                ("has_check_ins", models.BooleanField(default=False)),
                ("has_trades", models.BooleanField(default=False)),
                ("last_trade_week", models.PositiveSmallIntegerField(default=4)),
                ("has_bids", models.BooleanField(default=False)),
                ("bid_budget", models.PositiveIntegerField(default=100)),
                ("has_pick_em", models.BooleanField(default=False)),
                ("has_votes", models.BooleanField(default=False)),
                ("has_cups", models.BooleanField(default=False)),
                ("has_records", models.BooleanField(default=False)),
                ("resharing_open", models.BooleanField(default=False)),
                ("finished_at", models.DateTimeField(null=True)),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("starting_hp__lte", models.F("hp_cap"))),
                        name="start_within_cap",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=60)),
                ("name_key", models.CharField(max_length=255)),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("red", "Red"),
                            ("blue", "Blue"),
                            ("gold", "Gold"),
                            ("green", "Green"),
                            ("purple", "Purple"),
                            ("orange", "Orange"),
                            ("teal", "Teal"),
                            ("pink", "Pink"),
                            ("lime", "Lime"),
                            ("indigo", "Indigo"),
                            ("brown", "Brown"),
                            ("silver", "Silver"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="teams",
                        to="roster.season",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Wrestler",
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
                            ("wrestler", "Wrestler"),
                            ("manager", "Manager"),
                            ("announcer", "Announcer"),
                            ("other", "Other character"),
                        ],
                        default="wrestler",
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=120, verbose_name="ring name")),
                ("name_key", models.CharField(max_length=255)),
                ("height", models.CharField(blank=True, max_length=60)),
                ("weight", models.CharField(blank=True, max_length=60)),
                ("hometown", models.CharField(blank=True, max_length=200)),
                (
                    "alignment",
                    models.CharField(
                        blank=True,
                        choices=[("face", "Face"), ("heel", "Heel"), ("tweener", "Tweener")],
                        max_length=7,
                    ),
                ),
                ("style", models.CharField(blank=True, max_length=200)),
                ("entrance_music", models.CharField(blank=True, max_length=200)),
                ("manager", models.CharField(blank=True, max_length=200)),
                ("attire", models.TextField(blank=True, max_length=5000)),
                ("persona", models.TextField(blank=True, max_length=20000)),
                (
                    "promo",
                    models.TextField(blank=True, max_length=50000, verbose_name="sample promo"),
                ),
                ("finisher_description", models.TextField(blank=True, max_length=5000)),
                ("portrait", models.FileField(blank=True, upload_to="portraits")),
                ("strength", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("speed", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("agility", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("finisher", models.CharField(blank=True, max_length=120)),
                ("strategy", models.JSONField(blank=True, default=list)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Active"),
                            ("inactive", "Inactive"),
                            ("retired", "Retired"),
                        ],
                        default="active",
                        max_length=8,
                    ),
                ),
                ("debut_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("points_spent", models.JSONField(blank=True, default=list)),
                ("stored_preferences", models.JSONField(blank=True, default=dict)),
                ("stored_orders", models.JSONField(blank=True, default=dict)),
                ("list_saved_at", models.DateTimeField(blank=True, null=True)),
                ("hp", models.PositiveSmallIntegerField(default=0)),
                ("level", models.PositiveSmallIntegerField(default=1)),
                ("highest_level", models.PositiveSmallIntegerField(default=1)),
                ("cups", models.PositiveSmallIntegerField(default=0)),
                (
                    "handler",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="wrestlers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "managed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="clients",
                        to="roster.wrestler",
                    ),
                ),
            ],
            options={
                "ordering": ["name_key"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_captain", models.BooleanField(default=False)),
                ("pick", models.PositiveSmallIntegerField(null=True)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("left_at", models.DateTimeField(null=True)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to="roster.season",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="roster.team",
                    ),
                ),
                (
                    "wrestler",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="roster.wrestler",
                    ),
                ),
            ],
            options={
                "ordering": ["-is_captain", "pk"],
            },
        ),
        migrations.CreateModel(
            name="LedgerEntry",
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
                            ("debut", "Debut"),
                            ("opening", "Moved in"),
                            ("carry-over", "Carried over"),
                            ("captain", "Captain's advantage"),
                            ("weekly", "Weekly Writer's Award"),
                            ("zenith", "Zenith"),
                            ("mvp", "MVP"),
                            ("iron-man", "Iron Man"),
                            ("fourth-man", "Fourth Man"),
                            ("top-falls", "Top Falls"),
                            ("dunn-cup", "Dunn Cup"),
                            ("revocation", "Revoked"),
                        ],
                        max_length=12,
                    ),
                ),
                ("hp", models.SmallIntegerField()),
                ("note", models.TextField(blank=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("source", models.CharField(blank=True, db_index=True, max_length=80)),
                ("times_revoked", models.PositiveSmallIntegerField(default=0)),
                ("level_brought", models.PositiveSmallIntegerField(default=1)),
                ("cups_brought", models.PositiveSmallIntegerField(default=0)),
                (
                    "revokes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revocation",
                        to="roster.ledgerentry",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="roster.season",
                    ),
                ),
                (
                    "wrestler",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ledger",
                        to="roster.wrestler",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Application",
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
                            ("wrestler", "Wrestler"),
                            ("manager", "Manager"),
                            ("announcer", "Announcer"),
                            ("other", "Other character"),
                        ],
                        default="wrestler",
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=120, verbose_name="ring name")),
                ("name_key", models.CharField(max_length=255)),
                ("height", models.CharField(blank=True, max_length=60)),
                ("weight", models.CharField(blank=True, max_length=60)),
                ("hometown", models.CharField(blank=True, max_length=200)),
                (
                    "alignment",
                    models.CharField(
                        blank=True,
                        choices=[("face", "Face"), ("heel", "Heel"), ("tweener", "Tweener")],
                        max_length=7,
                    ),
                ),
                ("style", models.CharField(blank=True, max_length=200)),
                ("entrance_music", models.CharField(blank=True, max_length=200)),
                ("manager", models.CharField(blank=True, max_length=200)),
                ("attire", models.TextField(blank=True, max_length=5000)),
                ("persona", models.TextField(blank=True, max_length=20000)),
                (
                    "promo",
                    models.TextField(blank=True, max_length=50000, verbose_name="sample promo"),
                ),
                ("finisher_description", models.TextField(blank=True, max_length=5000)),
                ("portrait", models.FileField(blank=True, upload_to="portraits")),
                ("strength", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("speed", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("agility", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("finisher", models.CharField(blank=True, max_length=120)),
                ("strategy", models.JSONField(blank=True, default=list)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("submitted", "Submitted"),
                            ("changes", "Changes requested"),
                            ("approved", "Approved"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("updated_at", models.DateTimeField(auto_now=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("submitted_at", models.DateTimeField(null=True)),
                ("reviewed_at", models.DateTimeField(null=True)),
                ("note", models.TextField(blank=True)),
                ("strategy_text", models.TextField(blank=True)),
                ("form_token", models.CharField(blank=True, max_length=64)),
                (
                    "handler",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="applications",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reviewer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "wrestler",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to="roster.wrestler"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=roster.accounts.models.new_token, max_length=32, unique=True
                    ),
                ),
                ("label", models.CharField(blank=True, max_length=80)),
                ("expires_at", models.DateTimeField()),
                ("revoked_at", models.DateTimeField(null=True)),
                ("most_uses", models.PositiveSmallIntegerField(default=1)),
                ("uses", models.PositiveSmallIntegerField(default=0)),
                (
                    "made_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("uses__lte", models.F("most_uses"))),
                        name="invitation_not_overused",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(
                fields=("season", "number"), name="one_team_to_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(
                fields=("season", "name_key"), name="one_team_to_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="wrestler",
            constraint=models.UniqueConstraint(fields=("name_key",), name="one_wrestler_to_a_name"),
        ),
        migrations.AddConstraint(
            model_name="wrestler",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "wrestler"), _negated=True),
                    models.Q(("strength__isnull", False), ("strength__range", (1, 8))),
                    _connector="OR",
                ),
                name="wrestler_strength_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="wrestler",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "wrestler"), _negated=True),
                    models.Q(("speed__isnull", False), ("speed__range", (1, 8))),
                    _connector="OR",
                ),
                name="wrestler_speed_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="wrestler",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "wrestler"), _negated=True),
                    models.Q(("agility__isnull", False), ("agility__range", (1, 8))),
                    _connector="OR",
                ),
                name="wrestler_agility_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                condition=models.Q(("left_at", None)),
                fields=("season", "wrestler"),
                name="one_team_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_captain", True), ("left_at", None)),
                fields=("team",),
                name="one_captain_to_a_team",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                fields=("season", "pick"), name="one_wrestler_to_a_pick"
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("source", ""), _negated=True),
                fields=("wrestler", "source", "times_revoked"),
                name="one_award_to_a_source",
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind__in", ("debut", "opening", "carry-over"))),
                fields=("wrestler", "season"),
                name="one_start_to_a_season",
            ),
        ),
        migrations.AddConstraint(
            model_name="application",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "submitted")),
                fields=("name_key",),
                name="one_submitted_application_to_a_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="application",
            constraint=models.UniqueConstraint(
                condition=models.Q(("form_token", ""), _negated=True),
                fields=("handler", "form_token"),
                name="one_application_to_a_form",
            ),
        ),
        migrations.AddConstraint(
            model_name="application",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("state", "approved"), ("wrestler__isnull", False)),
                    models.Q(models.Q(("state", "approved"), _negated=True), ("wrestler", None)),
                    _connector="OR",
                ),
                name="approval_makes_the_wrestler",
            ),
        ),
    ]
