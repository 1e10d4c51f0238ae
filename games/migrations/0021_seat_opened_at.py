import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0020_filing"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="opened_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="The match's `created_at`, to index a player's matches by.",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["player", "opened_at"], name="seat_newest"),
        ),
    ]
