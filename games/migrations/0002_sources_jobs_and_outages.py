import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.names
import games.models.seeds


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_release"),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                ("seen_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="The dotted path of the function to call.",
                        max_length=200,
                        verbose_name="name",
                    ),
                ),
                ("arguments", models.JSONField(blank=True, default=dict, verbose_name="arguments")),
                ("is_periodic", models.BooleanField(default=False, verbose_name="periodic")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                (
                    "run_at",
                    models.DateTimeField(
                        blank=True,
                        default=django.utils.timezone.now,
                        help_text="While a server runs the job, it keeps moving this a little way ahead.",
                        null=True,
                        verbose_name="next try",
                    ),
                ),
                ("attempts", models.PositiveIntegerField(default=0, verbose_name="attempts")),
                (
                    "claim",
                    models.UUIDField(
                        editable=False,
                        help_text="Only the run that holds this may finish the job.",
                        null=True,
                    ),
                ),
                ("error", models.TextField(blank=True, verbose_name="last error")),
                (
                    "failed_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="When it used up its attempts.",
                        null=True,
                        verbose_name="failed",
                    ),
                ),
            ],
            options={
                "verbose_name": "job",
                "verbose_name_plural": "jobs",
            },
        ),
        migrations.CreateModel(
            name="Reservation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "is_declined",
                    models.BooleanField(
                        default=False,
                        help_text="The seat is free again, and the table is told why.",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="match",
            name="games_match_stakes_is_known",
        ),
        migrations.AddField(
            model_name="match",
            name="against_bots",
            field=models.BooleanField(
                default=False,
                help_text="It started with one person, and built-in bots in the other seats.",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="credited_until",
            field=models.DateTimeField(
                blank=True,
                help_text="Time that was lost to outages before this was given back.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="embargo_until",
            field=models.DateTimeField(
                blank=True,
                help_text="Until then, more matches may be given the same seed.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="given_rounds",
            field=models.PositiveIntegerField(
                default=0,
                help_text="How many rounds come from a starting position, and not from the seed.",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="shares_seed",
            field=models.BooleanField(
                default=False,
                help_text="It was given its seed, so other matches may have the same cards.",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="source",
            field=models.CharField(
                choices=[
                    ("lobby", "Lobby"),
                    ("rematch", "Rematch"),
                    ("quick", "Quick pairing"),
                    ("challenge", "Challenge"),
                    ("room", "Poker room"),
                    ("tournament", "Tournament"),
                    ("daily", "Daily deal"),
                    ("practice", "Practice"),
                ],
                default="lobby",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="seed",
            field=games.models.seeds.SeedField(
                blank=True, editable=False, help_text="It is secret.", max_length=64
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="stakes",
            field=models.CharField(
                blank=True,
                choices=[
                    ("rated", "Rated"),
                    ("against_bots", "Unrated: a match against the bots"),
                    ("hinted", "Not on the leaderboards: a hint was taken"),
                    ("casual", "Unrated: the host made it casual"),
                    ("mixed", "Unrated: people and bot accounts aren't rated against each other"),
                    (
                        "daily_limit",
                        "Unrated: these players have had their ten rated matches today",
                    ),
                    ("unrated", "Unrated: this kind of match is on no leaderboard"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="name",
            field=models.CharField(
                error_messages={"unique": "That name is taken."},
                max_length=24,
                unique=True,
                validators=[games.models.names.validate_name],
                verbose_name="name",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="sound",
            field=models.BooleanField(
                default=False, help_text="A soft chime when it is your turn.", verbose_name="sound"
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="theme",
            field=models.CharField(
                choices=[("system", "As on this device"), ("light", "Light"), ("dark", "Dark")],
                default="system",
                max_length=6,
                verbose_name="theme",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="reason",
            field=models.TextField(max_length=1000, verbose_name="reason"),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="reason",
            field=models.TextField(max_length=1000, verbose_name="reason"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("shares_seed", True)),
                fields=["seed", "status"],
                name="match_by_seed",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "source__in",
                        [
                            "lobby",
                            "rematch",
                            "quick",
                            "challenge",
                            "room",
                            "tournament",
                            "daily",
                            "practice",
                        ],
                    )
                ),
                name="games_match_source_is_known",
                violation_error_code="source",
                violation_error_message="That is not a source.",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "stakes__in",
                        [
                            "",
                            "rated",
                            "against_bots",
                            "hinted",
                            "casual",
                            "mixed",
                            "daily_limit",
                            "unrated",
                        ],
                    )
                ),
                name="games_match_stakes_is_known",
                violation_error_code="stakes",
                violation_error_message="Those are no stakes.",
            ),
        ),
        migrations.AddConstraint(
            model_name="heartbeat",
            constraint=models.CheckConstraint(
                condition=models.Q(("id", 1)),
                name="games_heartbeat_one_row",
                violation_error_code="id",
                violation_error_message="There is one row.",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["run_at"], name="job_due"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_periodic", True)),
                fields=("name",),
                name="games_job_periodic_once",
            ),
        ),
        migrations.AddField(
            model_name="reservation",
            name="match",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reservations",
                to="games.match",
            ),
        ),
        migrations.AddField(
            model_name="reservation",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reservations",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="reservation",
            constraint=models.UniqueConstraint(
                fields=("match", "player"),
                name="games_reservation_unique_match_player",
                violation_error_code="player",
                violation_error_message="A player has one seat reserved.",
            ),
        ),
    ]
