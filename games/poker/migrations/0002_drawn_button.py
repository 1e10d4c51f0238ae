from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("poker", "0001_release"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="is_button_drawn",
            field=models.BooleanField(default=False, help_text="From the seed."),
        ),
    ]
