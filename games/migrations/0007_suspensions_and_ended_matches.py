from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_fill_name_skeletons"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="match",
            name="games_match_stakes_is_known",
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="games_seat_absence_has_time",
        ),
        migrations.AddField(
            model_name="match",
            name="ended_by_admin",
            field=models.BooleanField(
                default=False, help_text="It was abandoned by a ruling, so history lists it."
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
                    ("suspension", "Unrated: a suspension decided it"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="absence",
            field=models.CharField(
                blank=True,
                choices=[("left", "Left"), ("timed out", "Timed Out"), ("suspended", "Suspended")],
                max_length=10,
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
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("absence", ""), ("absent_since__isnull", True)),
                    models.Q(
                        ("absence__in", ["left", "timed out", "suspended"]),
                        ("absent_since__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="games_seat_absence_has_time",
                violation_error_code="absent_since",
                violation_error_message="An absence and its time go together.",
            ),
        ),
    ]
