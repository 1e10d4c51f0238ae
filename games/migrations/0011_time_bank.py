import datetime

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_open_table_index"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="time_bank",
            field=models.DurationField(
                default=datetime.timedelta(0),
                help_text="Extra time, which is used when the clock runs out.",
            ),
        ),
    ]
