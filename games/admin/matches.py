"""Matches and their seats, to read. No card or choice is shown here."""

from django.contrib import admin
from django.http import HttpRequest

from games.models import Match, Seat


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline[Seat, Match]):
    model = Seat
    fields = ["position", "player", "bot_level", "absence", "score", "place"]


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    list_display = ["id", "game_key", "status", "private", "created_at", "finished_at"]
    list_filter = ["status", "game_key"]
    search_fields = ["id", "seats__player__name"]
    ordering = ["-created_at"]
    fields = [
        "game_key",
        "option_values",
        "clock",
        "private",
        "status",
        "created_at",
        "finished_at",
    ]
    inlines = [SeatInline]
