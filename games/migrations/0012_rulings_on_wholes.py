import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("games", "0011_time_bank"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="ruling",
            name="games_ruling_kind_is_known",
        ),
        migrations.AddField(
            model_name="ruling",
            name="whole_id",
            field=models.CharField(blank=True, editable=False, max_length=14),
        ),
        migrations.AddField(
            model_name="ruling",
            name="whole_type",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="contenttypes.contenttype",
            ),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="kind",
            field=models.CharField(
                choices=[
                    ("void", "Voided a match"),
                    ("end", "Ended a match"),
                    ("suspend", "Suspended a player"),
                    ("reinstate", "Reinstated a player"),
                    ("resolve", "Resolved a report"),
                    ("dismiss", "Dismissed a report"),
                    ("close", "Stopped play for good"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="ruling",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "kind__in",
                        ["void", "end", "suspend", "reinstate", "resolve", "dismiss", "close"],
                    )
                ),
                name="games_ruling_kind_is_known",
                violation_error_code="kind",
                violation_error_message="That is not a ruling.",
            ),
        ),
    ]
