import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("roster", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Belt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("name_key", models.CharField(max_length=255, unique=True)),
                (
                    "size",
                    models.PositiveSmallIntegerField(choices=[(1, "Singles"), (2, "Tag team")]),
                ),
            ],
            options={
                "ordering": ["size", "pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("size__in", [1, 2])), name="singles_or_tag"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="BeltDecision",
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
                            ("crowned", "Crowned"),
                            ("vacated", "Vacated"),
                            ("retired", "Retired"),
                        ],
                        max_length=7,
                    ),
                ),
                ("at", models.DateTimeField()),
                ("reason", models.TextField()),
                ("own_interest", models.BooleanField(default=False)),
                (
                    "belt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="matches.belt",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("holders", models.ManyToManyField(related_name="crownings", to="roster.wrestler")),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(default=0)),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("singles", "Singles"),
                            ("tag", "Tag"),
                            ("three-way", "Three-way"),
                            ("four-way", "Four-way"),
                            ("tornado", "Tornado"),
                            ("battle-royal", "Battle royal"),
                            ("zenith", "Zenith"),
                        ],
                        max_length=20,
                    ),
                ),
                ("elimination", models.BooleanField(default=False)),
                ("stipulation", models.CharField(blank=True, max_length=100)),
                ("is_written", models.BooleanField(default=False)),
                ("is_exhibition", models.BooleanField(default=False)),
                (
                    "billing",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("opener", "Opener"),
                            ("mid-card", "Mid-card"),
                            ("special-event", "Special event"),
                            ("main-event", "Main event"),
                        ],
                        max_length=20,
                    ),
                ),
                ("is_feud", models.BooleanField(default=False)),
                ("time_limit", models.PositiveSmallIntegerField(null=True)),
                ("cup_tie", models.CharField(blank=True, max_length=120)),
                ("win_points", models.PositiveSmallIntegerField(default=0)),
                ("draw_points", models.PositiveSmallIntegerField(default=0)),
                ("prize_hp", models.PositiveSmallIntegerField(null=True)),
                ("locked_terms", models.JSONField(null=True)),
                ("bout", models.JSONField(null=True)),
                ("form_token", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("queued_at", models.DateTimeField(db_index=True, null=True)),
                ("roll_tries", models.PositiveSmallIntegerField(default=0)),
                ("failure", models.TextField(blank=True)),
                (
                    "writers",
                    models.ManyToManyField(
                        related_name="matches_to_write", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.PositiveSmallIntegerField()),
                ("place", models.PositiveSmallIntegerField(default=0)),
                ("name", models.CharField(max_length=120)),
                ("on_loan", models.BooleanField(default=False)),
                ("sheet", models.JSONField(null=True)),
                ("word", models.CharField(blank=True, max_length=100)),
                ("removed_by", models.CharField(blank=True, max_length=20)),
                (
                    "team",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appearances",
                        to="roster.team",
                    ),
                ),
                (
                    "wrestler",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appearances",
                        to="roster.wrestler",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "ordering": ["side", "place", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Outcome",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(default=1)),
                (
                    "kind",
                    models.CharField(
                        choices=[("roll", "Roll"), ("written", "Written"), ("ruling", "Ruling")],
                        max_length=7,
                    ),
                ),
                (
                    "by",
                    models.CharField(
                        choices=[
                            ("pinfall", "Pinfall"),
                            ("submission", "Submission"),
                            ("decision", "Decision"),
                            ("forfeit", "Forfeit"),
                            ("disqualification", "Disqualification"),
                            ("draw", "Draw"),
                            ("no-contest", "No Contest"),
                        ],
                        max_length=20,
                    ),
                ),
                ("winning_sides", models.JSONField(default=list)),
                ("disqualified_sides", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("published_at", models.DateTimeField(null=True)),
                ("reason", models.TextField(blank=True)),
                ("own_interest", models.BooleanField(default=False)),
                ("voided_at", models.DateTimeField(null=True)),
                ("void_reason", models.TextField(blank=True)),
                ("void_own_interest", models.BooleanField(default=False)),
                ("bout", models.JSONField(null=True)),
                ("result", models.JSONField(null=True)),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="outcomes",
                        to="matches.match",
                    ),
                ),
                (
                    "voided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("drawn", "Drawn"),
                            ("no-contest", "No Contest"),
                        ],
                        max_length=10,
                    ),
                ),
                ("points", models.PositiveSmallIntegerField(default=0)),
                ("pinfalls", models.PositiveIntegerField(default=0)),
                ("submissions", models.PositiveIntegerField(default=0)),
                ("dealt", models.PositiveIntegerField(default=0)),
                ("taken", models.PositiveIntegerField(default=0)),
                ("ring_time", models.PositiveIntegerField(default=0)),
                ("finishers_tried", models.PositiveIntegerField(default=0)),
                ("finishers_hit", models.PositiveIntegerField(default=0)),
                ("deficit", models.PositiveIntegerField(default=0)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="scores",
                        to="matches.entrant",
                    ),
                ),
                (
                    "outcome",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="matches.outcome",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("secret", models.CharField(max_length=64, unique=True)),
                ("commitment", models.CharField(max_length=64)),
                ("lock_code", models.CharField(blank=True, max_length=64)),
                ("posted_code", models.CharField(blank=True, max_length=64)),
                ("words", models.JSONField(default=list)),
                ("is_spent", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seals",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="outcome",
            name="seal",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.PROTECT, to="matches.seal"
            ),
        ),
        migrations.CreateModel(
            name="Show",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("week", models.PositiveSmallIntegerField(null=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("challenge", "Challenge"),
                            ("synergy", "Synergy"),
                            ("roulette", "Roulette"),
                            ("zenith", "Zenith"),
                            ("survival", "All-Star Survival"),
                            ("playoff", "Dunn Cup playoff"),
                            ("special", "Special"),
                        ],
                        max_length=10,
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=100)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("announced", "Announced"),
                            ("locked", "Locked"),
                            ("published", "Published"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("booking_seed", models.CharField(blank=True, max_length=64)),
                ("house_rules", models.JSONField(blank=True, default=list)),
                ("sheet_deadline", models.DateTimeField(blank=True, null=True)),
                ("writing_deadline", models.DateTimeField(blank=True, null=True)),
                ("publish_at", models.DateTimeField(blank=True, null=True)),
                ("rolls_on_lock", models.BooleanField(default=True)),
                ("timed_by_hand", models.BooleanField(default=False)),
                ("announced_at", models.DateTimeField(null=True)),
                ("locked_at", models.DateTimeField(null=True)),
                ("published_at", models.DateTimeField(null=True)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="shows",
                        to="roster.season",
                    ),
                ),
            ],
            options={
                "ordering": ["season_id", models.OrderBy(models.F("week"), nulls_last=True), "pk"],
            },
        ),
        migrations.AddField(
            model_name="match",
            name="show",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="matches",
                to="matches.show",
            ),
        ),
        migrations.CreateModel(
            name="EntryClosing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "show",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entry_closing",
                        to="matches.show",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CheckIn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("checked-in", "Checked in"),
                            ("absent", "Declared absent"),
                            ("missed", "Missed"),
                            ("excused", "Excused"),
                        ],
                        max_length=10,
                    ),
                ),
                ("is_cleared", models.BooleanField(default=False)),
                (
                    "handler",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="check_ins",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "show",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="check_ins",
                        to="matches.show",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AdvanceList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("strategy", models.JSONField()),
                (
                    "wrestler",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="advance_lists",
                        to="roster.wrestler",
                    ),
                ),
                (
                    "show",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="advance_lists",
                        to="matches.show",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Stake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "belt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stakes",
                        to="matches.belt",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stakes",
                        to="matches.match",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("match", "wrestler"), name="once_in_a_match"
            ),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.UniqueConstraint(
                fields=("outcome", "entrant"), name="one_score_to_an_entrant"
            ),
        ),
        migrations.AddConstraint(
            model_name="seal",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_spent", False)),
                fields=("match",),
                name="one_unspent_seal_to_a_match",
            ),
        ),
        migrations.AddConstraint(
            model_name="outcome",
            constraint=models.UniqueConstraint(
                condition=models.Q(("voided_at", None)),
                fields=("match",),
                name="one_live_outcome_to_a_match",
            ),
        ),
        migrations.AddConstraint(
            model_name="outcome",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_outcome_to_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="show",
            constraint=models.UniqueConstraint(
                fields=("season", "week"), name="one_show_to_a_week"
            ),
        ),
        migrations.AddConstraint(
            model_name="show",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("published_at__isnull", False), ("state", "published")),
                    models.Q(
                        models.Q(("state", "published"), _negated=True), ("published_at", None)
                    ),
                    _connector="OR",
                ),
                name="published_shows_say_when",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("form_token", ""), _negated=True),
                fields=("form_token",),
                name="one_match_to_a_form",
            ),
        ),
        migrations.AddConstraint(
            model_name="checkin",
            constraint=models.UniqueConstraint(
                fields=("show", "handler"), name="one_check_in_a_week"
            ),
        ),
        migrations.AddConstraint(
            model_name="advancelist",
            constraint=models.UniqueConstraint(
                fields=("show", "wrestler"), name="one_advance_list_a_week"
            ),
        ),
        migrations.AddConstraint(
            model_name="stake",
            constraint=models.UniqueConstraint(fields=("belt", "match"), name="staked_once"),
        ),
    ]
