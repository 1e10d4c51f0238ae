from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_translated_names"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("source", ""), _negated=True),
                fields=["source", "created_at"],
                name="match_by_source",
            ),
        ),
    ]
