from rest_framework import serializers

from games.api.serializers.outputs import Output, maybe_int
from games.hosting.models import Problem


class WeekFiguresSerializer(Output):
    players = serializers.IntegerField(help_text="Different people, without bot accounts.")
    matches = serializers.IntegerField(help_text="Played to a result. Practice is left out.")
    hands = serializers.IntegerField(help_text="Of poker rooms. They aren't among the matches.")


class WeekSerializer(Output):
    monday = serializers.DateField()
    is_over = serializers.BooleanField()
    total = WeekFiguresSerializer(allow_null=True, help_text="Null until it has been counted.")
    games = serializers.DictField(child=WeekFiguresSerializer(), allow_null=True)


class BackupSerializer(Output):
    made_at = serializers.DateTimeField()
    is_daily = serializers.BooleanField(help_text="Otherwise an admin asked for it.")
    server = serializers.CharField()
    path = serializers.CharField(allow_blank=True)
    size = maybe_int(help_text="In bytes.")
    problem = serializers.ChoiceField(
        Problem.values, allow_blank=True, help_text="Empty for one that passed its check."
    )
    detail = serializers.CharField(allow_blank=True)


class BackupStatusSerializer(Output):
    is_on = serializers.BooleanField()
    is_running = serializers.BooleanField()
    is_overdue = serializers.BooleanField(help_text="Its job can't start.")
    last = BackupSerializer(allow_null=True, help_text="The newest that passed its check.")
    failure = BackupSerializer(allow_null=True, help_text="The latest attempt, if it failed.")
    recent = BackupSerializer(many=True)


class OverviewSerializer(Output):
    tables_playing = serializers.IntegerField()
    tables_waiting = serializers.IntegerField()
    players_at_tables = serializers.IntegerField(help_text="Those who have a table open.")
    is_full = serializers.BooleanField(help_text="New tables are being refused.")
    last_full_at = serializers.DateTimeField(
        allow_null=True, help_text="Null if it hasn't been since this server started."
    )
    longest_wait_ms = serializers.IntegerField(help_text="Of a move, in the last half minute.")
    open_reports = serializers.IntegerField()
    failed_jobs = serializers.IntegerField()
    database_size = serializers.IntegerField(help_text="In bytes.")
    backups = BackupStatusSerializer()
    time_zone = serializers.CharField(help_text="In which the weeks begin and end.")
    weeks = WeekSerializer(many=True, help_text="Oldest first, up to this one.")
