import django.db.models.deletion
import django.db.models.functions.text
import django.db.models.lookups
from django.db import migrations, models

import games.models.cards


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_open_table_index"),
        ("poker", "0003_antes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Reveal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "sequence",
                    models.PositiveIntegerField(
                        help_text="Its place among all of the match's facts."
                    ),
                ),
                ("cards", games.models.cards.CardSetField()),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.round",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.seat",
                    ),
                ),
            ],
            options={
                "verbose_name": "hand shown by choice",
                "verbose_name_plural": "hands shown by choice",
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("round", "sequence"),
                        name="poker_reveal_unique_round_sequence",
                        violation_error_code="sequence",
                        violation_error_message="Another fact has this place in the round.",
                    ),
                    models.UniqueConstraint(
                        fields=("round", "seat"),
                        name="poker_reveal_unique_round_seat",
                        violation_error_code="seat",
                        violation_error_message="This seat already has one of these in this hand.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            django.db.models.lookups.In(
                                django.db.models.functions.text.Length("cards"), [5, 8, 11, 14]
                            ),
                            (
                                "cards__regex",
                                "^(2c( |$))?(2d( |$))?(2h( |$))?(2s( |$))?(3c( |$))?(3d( |$))?(3h( |$))?(3s( |$))?(4c( |$))?(4d( |$))?(4h( |$))?(4s( |$))?(5c( |$))?(5d( |$))?(5h( |$))?(5s( |$))?(6c( |$))?(6d( |$))?(6h( |$))?(6s( |$))?(7c( |$))?(7d( |$))?(7h( |$))?(7s( |$))?(8c( |$))?(8d( |$))?(8h( |$))?(8s( |$))?(9c( |$))?(9d( |$))?(9h( |$))?(9s( |$))?(Tc( |$))?(Td( |$))?(Th( |$))?(Ts( |$))?(Jc( |$))?(Jd( |$))?(Jh( |$))?(Js( |$))?(Qc( |$))?(Qd( |$))?(Qh( |$))?(Qs( |$))?(Kc( |$))?(Kd( |$))?(Kh( |$))?(Ks( |$))?(Ac( |$))?(Ad( |$))?(Ah( |$))?(As( |$))?$",
                            ),
                        ),
                        name="poker_reveal_cards_are_a_set",
                        violation_error_code="cards",
                        violation_error_message="A seat shows two to five different cards.",
                    ),
                ],
            },
        ),
    ]
