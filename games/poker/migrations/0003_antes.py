from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("poker", "0002_drawn_button"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="ante",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="deal",
            name="is_last",
            field=models.BooleanField(default=False, help_text="The match ends with this hand."),
        ),
    ]
