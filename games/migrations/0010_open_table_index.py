from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_guests_and_invitations"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("status", "open")),
                fields=["game_key", "created_at"],
                name="match_open",
            ),
        ),
    ]
