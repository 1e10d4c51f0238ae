from django.db import migrations, models

import games.models.player


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("games", "0004_attendance"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="folded_skeleton",
            field=games.models.player.NameKeyField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="lookalike_number",
            field=models.PositiveIntegerField(
                db_default=0,
                default=0,
                editable=False,
                help_text="Above 0 for a name that was stored before look-alikes were refused.",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="name_skeleton",
            field=games.models.player.NameKeyField(editable=False, null=True),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("name_skeleton", "lookalike_number"),
                name="games_player_unique_name_skeleton_lookalike_number",
                violation_error_code="name",
                violation_error_message="That name looks too like another player's.",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("folded_skeleton", "lookalike_number"),
                name="games_player_unique_folded_skeleton_lookalike_number",
                violation_error_code="name",
                violation_error_message="That name looks too like another player's.",
            ),
        ),
    ]
