import datetime

import django.db.models.deletion
import django.db.models.functions.text
import django.db.models.lookups
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.match


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0011_time_bank"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.match.new_match_id,
                        editable=False,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("cash", "Cash"), ("tournament", "Tournament")],
                        default="cash",
                        max_length=10,
                    ),
                ),
                ("variant_key", models.CharField(max_length=20, verbose_name="variant")),
                ("seat_count", models.PositiveSmallIntegerField()),
                ("buy_in", models.PositiveIntegerField()),
                (
                    "level_values",
                    models.JSONField(
                        help_text="Each is a small blind, a big blind and an ante. Cash has one.",
                        verbose_name="levels",
                    ),
                ),
                ("level_minutes", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "entry_closes_after_level",
                    models.PositiveSmallIntegerField(blank=True, null=True),
                ),
                (
                    "clock",
                    models.PositiveIntegerField(
                        blank=True, help_text="Seconds for a move.", null=True
                    ),
                ),
                ("private", models.BooleanField(default=True)),
                (
                    "needs_approval",
                    models.BooleanField(
                        default=False, help_text="The host approves each arrival and purchase."
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("playing", "Playing"),
                            ("paused", "Paused"),
                            ("closed", "Closed"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "next_status",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("open", "Open"),
                            ("playing", "Playing"),
                            ("paused", "Paused"),
                            ("closed", "Closed"),
                        ],
                        help_text="Once the hand in play has ended.",
                        max_length=10,
                    ),
                ),
                ("hands_played", models.PositiveIntegerField(default=0)),
                (
                    "version",
                    models.PositiveIntegerField(default=0, help_text="Goes up with every change."),
                ),
                (
                    "time_before",
                    models.DurationField(
                        default=datetime.timedelta(0),
                        help_text="How long play had run when it last stopped.",
                    ),
                ),
                (
                    "running_since",
                    models.DateTimeField(
                        blank=True,
                        help_text="Empty while the room is paused or waits for players.",
                        null=True,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                (
                    "active_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="When a hand last ended, or someone last did something.",
                    ),
                ),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "due_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="When it next deals, frees a seat or closes by itself.",
                        null=True,
                    ),
                ),
                (
                    "credited_until",
                    models.DateTimeField(
                        blank=True,
                        help_text="Time lost to outages before this was given back.",
                        null=True,
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hosted_rooms",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "removed",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Those whom the host sent away.",
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "poker room",
                "verbose_name_plural": "poker rooms",
            },
        ),
        migrations.CreateModel(
            name="Request",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "chips",
                    models.IntegerField(
                        blank=True, help_text="Empty for the most allowed.", null=True
                    ),
                ),
                ("is_approved", models.BooleanField(default=False)),
                (
                    "is_declined",
                    models.BooleanField(default=False, help_text="Kept to tell the player."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="rooms.room",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "bot_level",
                    models.CharField(
                        blank=True,
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("expert", "Expert")],
                        max_length=10,
                    ),
                ),
                ("bot_name", models.CharField(blank=True, max_length=24)),
                (
                    "seat",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Who leaves a tournament keeps it until they bust.",
                        null=True,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("waiting", "Waiting"),
                            ("sitting_out", "Sitting out"),
                            ("busted", "Busted"),
                            ("left", "Left"),
                        ],
                        default="waiting",
                        max_length=11,
                    ),
                ),
                (
                    "next_state",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("playing", "Playing"),
                            ("waiting", "Waiting"),
                            ("sitting_out", "Sitting out"),
                            ("busted", "Busted"),
                            ("left", "Left"),
                        ],
                        help_text="Once the hand in play has ended.",
                        max_length=11,
                    ),
                ),
                ("state_since", models.DateTimeField(default=django.utils.timezone.now)),
                ("seated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("time_bank", models.DurationField(default=datetime.timedelta(seconds=60))),
                (
                    "timeouts",
                    models.PositiveSmallIntegerField(default=0, help_text="How many in a row."),
                ),
                ("stack", models.IntegerField(default=0)),
                ("bought", models.PositiveBigIntegerField(default=0)),
                (
                    "taken",
                    models.PositiveBigIntegerField(default=0, help_text="Taken away on leaving."),
                ),
                (
                    "place",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="In a tournament that has ended.", null=True
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="rooms.room",
                    ),
                ),
            ],
            options={
                "verbose_name": "player in a room",
                "verbose_name_plural": "players in a room",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=200)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="room_lines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="rooms.room",
                    ),
                ),
            ],
            options={
                "verbose_name": "line of a room's chat",
                "verbose_name_plural": "lines of a room's chat",
                "ordering": ["pk"],
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("level", models.PositiveSmallIntegerField()),
                ("button", models.PositiveSmallIntegerField(help_text="A seat of the room.")),
                ("big_blind", models.PositiveSmallIntegerField(help_text="A seat of the room.")),
                (
                    "pot",
                    models.PositiveIntegerField(
                        default=0, help_text="Without a bet that nobody called."
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="room_hand",
                        to="games.match",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to="rooms.room",
                    ),
                ),
            ],
            options={
                "verbose_name": "hand of a room",
                "verbose_name_plural": "hands of a room",
                "ordering": ["number"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(help_text="A seat of the room.")),
                (
                    "position",
                    models.PositiveSmallIntegerField(help_text="The seat in the hand's match."),
                ),
                ("stack_before", models.PositiveIntegerField()),
                ("stack_after", models.PositiveIntegerField(blank=True, null=True)),
                ("won", models.PositiveIntegerField(default=0, help_text="From the pots.")),
                (
                    "opening",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "Had no choice to make"),
                            ("passed", "Checked or folded"),
                            ("called", "Called"),
                            ("raised", "Raised"),
                        ],
                        max_length=6,
                    ),
                ),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shares",
                        to="rooms.hand",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shares",
                        to="rooms.member",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("buy-in", "Buy-in"),
                            ("top-up", "Rebuy or top-up"),
                            ("cash-out", "Taken away"),
                        ],
                        max_length=8,
                    ),
                ),
                ("chips", models.IntegerField()),
                (
                    "after_hand",
                    models.PositiveIntegerField(help_text="How many hands had been played."),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="transfers",
                        to="rooms.member",
                    ),
                ),
            ],
            options={
                "verbose_name": "transfer of chips",
                "verbose_name_plural": "transfers of chips",
                "ordering": ["pk"],
            },
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="room_due"
            ),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(fields=["status", "created_at"], name="room_by_status"),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(fields=["closed_at"], name="room_history"),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ["cash", "tournament"])),
                name="rooms_room_kind_is_known",
                violation_error_code="kind",
                violation_error_message="A room is for cash or a tournament.",
            ),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ["open", "playing", "paused", "closed"])),
                name="rooms_room_status_is_known",
                violation_error_code="status",
                violation_error_message="That is not a status.",
            ),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.CheckConstraint(
                condition=models.Q(("next_status__in", ["", "paused", "closed"])),
                name="rooms_room_next_status_is_known",
                violation_error_code="next_status",
                violation_error_message="That is not a status.",
            ),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.CheckConstraint(
                condition=models.Q(("buy_in__gt", 0)),
                name="rooms_room_buy_in_has_chips",
                violation_error_code="buy_in",
                violation_error_message="A buy-in is at least one chip.",
            ),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("entry_closes_after_level", None),
                        ("kind", "cash"),
                        ("level_minutes", None),
                    ),
                    models.Q(
                        ("entry_closes_after_level__isnull", False),
                        ("kind", "tournament"),
                        ("level_minutes__gt", 0),
                        ("level_minutes__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="rooms_room_only_tournaments_have_levels",
                violation_error_code="level_minutes",
                violation_error_message="A tournament's levels have a length, and a cash room has no levels.",
            ),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("closed_at__isnull", False), ("status", "closed")),
                    models.Q(models.Q(("status", "closed"), _negated=True), ("closed_at", None)),
                    _connector="OR",
                ),
                name="rooms_room_closed_has_time",
                violation_error_code="closed_at",
                violation_error_message="A closed room has a closing time, and no other room does.",
            ),
        ),
        migrations.AddConstraint(
            model_name="request",
            constraint=models.UniqueConstraint(
                fields=("room", "player"),
                name="rooms_request_unique_room_player",
                violation_error_code="player",
                violation_error_message="This player has already asked.",
            ),
        ),
        migrations.AddConstraint(
            model_name="request",
            constraint=models.CheckConstraint(
                condition=models.Q(("chips__gt", 0), ("chips", None), _connector="OR"),
                name="rooms_request_has_chips",
                violation_error_code="chips",
                violation_error_message="A purchase is of at least one chip.",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("bot_level", ""), ("player__isnull", False)),
                    models.Q(
                        ("bot_level__in", ["easy", "medium", "expert"]), ("player__isnull", True)
                    ),
                    _connector="OR",
                ),
                name="rooms_member_player_or_bot",
                violation_error_code="player",
                violation_error_message="A seat holds either a player or a bot.",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("room", "player"),
                name="rooms_member_unique_room_player",
                violation_error_code="player",
                violation_error_message="This player is already in the room.",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("room", "seat"),
                name="rooms_member_unique_room_seat",
                violation_error_code="seat",
                violation_error_message="That seat is taken.",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("state__in", ["playing", "waiting", "sitting_out", "busted", "left"])
                ),
                name="rooms_member_state_is_known",
                violation_error_code="state",
                violation_error_message="That is not a player's state.",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.CheckConstraint(
                condition=models.Q(("next_state__in", ["", "sitting_out", "left"])),
                name="rooms_member_next_state_is_known",
                violation_error_code="next_state",
                violation_error_message="That is not a player's state.",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.CheckConstraint(
                condition=models.Q(("stack__gte", 0)),
                name="rooms_member_stack_is_not_negative",
                violation_error_code="stack",
                violation_error_message="A stack can't be negative.",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("seat__isnull", False),
                    models.Q(("stack", 0), ("state", "left")),
                    _connector="OR",
                ),
                name="rooms_member_seated_until_gone",
                violation_error_code="seat",
                violation_error_message="Only someone who has left, and has no chips here, is without a seat.",
            ),
        ),
        migrations.AddConstraint(
            model_name="line",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    django.db.models.lookups.Range(
                        django.db.models.functions.text.Length("text"), (1, 200)
                    )
                ),
                name="rooms_line_text_length",
                violation_error_code="text",
                violation_error_message="A message has 1 to 200 characters.",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(
                fields=("room", "number"),
                name="rooms_hand_unique_room_number",
                violation_error_code="number",
                violation_error_message="The room already has a hand with this number.",
            ),
        ),
        migrations.AddConstraint(
            model_name="share",
            constraint=models.UniqueConstraint(
                fields=("hand", "seat"),
                name="rooms_share_unique_hand_seat",
                violation_error_code="seat",
                violation_error_message="That seat is taken.",
            ),
        ),
        migrations.AddConstraint(
            model_name="share",
            constraint=models.UniqueConstraint(
                fields=("hand", "member"),
                name="rooms_share_unique_hand_member",
                violation_error_code="member",
                violation_error_message="This player is already in the hand.",
            ),
        ),
        migrations.AddConstraint(
            model_name="share",
            constraint=models.CheckConstraint(
                condition=models.Q(("opening__in", ["", "passed", "called", "raised"])),
                name="rooms_share_opening_is_known",
                violation_error_code="opening",
                violation_error_message="That is no way to open a hand.",
            ),
        ),
        migrations.AddConstraint(
            model_name="share",
            constraint=models.CheckConstraint(
                condition=models.Q(("stack_before__gt", 0)),
                name="rooms_share_dealt_in_with_chips",
                violation_error_code="stack_before",
                violation_error_message="A player who is dealt in has chips.",
            ),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ["buy-in", "top-up", "cash-out"])),
                name="rooms_transfer_kind_is_known",
                violation_error_code="kind",
                violation_error_message="Chips are bought or taken away.",
            ),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.CheckConstraint(
                condition=models.Q(("chips__gt", 0)),
                name="rooms_transfer_has_chips",
                violation_error_code="chips",
                violation_error_message="A purchase is of at least one chip.",
            ),
        ),
    ]
