"""Who has which table open, on any server. `tables/attendance.py` writes these rows.

    Attendance.objects.current().filter(player__in=friends)   # They have a table open.
    Attendance.objects.looking().filter(match=match)          # It is in front of them.

The rows are about a second behind. They include spectators, and a player who has one table open
on two servers has two.
"""

from datetime import timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from games.models.match import Match
from games.models.player import Player

SERVER_LEASE = timedelta(seconds=15)
"""A server that has been silent for this long has stopped, and its rows no longer count."""


class ServerQuerySet(models.QuerySet["Server"]):
    def running(self) -> Self:
        return self.filter(seen_at__gt=timezone.now() - SERVER_LEASE)


class Server(models.Model):
    """One process of `serve`. Renewing this one row keeps all of its attendances current."""

    id = models.CharField(primary_key=True, max_length=32)
    up_since = models.DateTimeField(help_text="When it started, or came back after a silence.")
    seen_at = models.DateTimeField()

    objects = ServerQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Server {self.pk}"


class AttendanceQuerySet(models.QuerySet["Attendance"]):
    def current(self) -> Self:
        return self.filter(server__in=Server.objects.running())

    def looking(self) -> Self:
        return self.current().filter(is_looking=True)


class Attendance(models.Model):
    server = models.ForeignKey(Server, models.CASCADE, related_name="attendances")
    # These have no database constraints, so that writing a batch neither waits for a lock on a
    # match's row nor fails if that row has been deleted.
    match = models.ForeignKey(
        Match, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    player = models.ForeignKey(Player, models.DO_NOTHING, related_name="+", db_constraint=False)
    is_looking = models.BooleanField(help_text="False for a hidden tab or a locked phone.")

    objects = AttendanceQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["match", "player"], name="attendance_at_match")]

    def __str__(self) -> str:
        return f"Attendance {self.pk}"
