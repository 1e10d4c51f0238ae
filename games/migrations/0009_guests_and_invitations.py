import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("games", "0008_wins_among_people"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="match",
            name="games_match_stakes_is_known",
        ),
        migrations.AddField(
            model_name="player",
            name="browser_key",
            field=models.CharField(
                blank=True,
                editable=False,
                help_text="A hash that tells a guest's double tap.",
                max_length=64,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="is_guest",
            field=models.BooleanField(
                default=False,
                help_text="It has no password yet, and is on no leaderboard.",
                verbose_name="guest",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="last_seen_at",
            field=models.DateTimeField(
                blank=True, editable=False, null=True, verbose_name="last seen"
            ),
        ),
        migrations.AddField(
            model_name="reservation",
            name="invited_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="was_guest",
            field=models.BooleanField(
                default=False, help_text="Its player was a guest when the match started."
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
                    ("guest", "Unrated: a guest is playing"),
                    ("unrated", "Unrated: this kind of match is on no leaderboard"),
                    ("suspension", "Unrated: a suspension decided it"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("deleted_at", None), ("is_guest", True)),
                fields=["joined_at"],
                name="player_guests",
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
                            "guest",
                            "unrated",
                            "suspension",
                        ],
                    )
                ),
                name="games_match_stakes_is_known",
                violation_error_code="stakes",
                violation_error_message="Those are no stakes.",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("is_guest", False),
                    models.Q(("is_bot", False), ("is_staff", False), ("is_superuser", False)),
                    _connector="OR",
                ),
                name="games_player_guest_is_a_person",
                violation_error_code="is_staff",
                violation_error_message="A guest can't be staff, or a bot account.",
            ),
        ),
    ]
