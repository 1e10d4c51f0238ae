"""The admin's pages for puzzles. Players' own mistakes aren't there, since a review is private."""

from collections.abc import Iterator

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin.desk import Desk, ReadOnly
from games.models import Player
from games.puzzles.models import Attempt, Puzzle, Solver


@admin.register(Puzzle)
class PuzzleAdmin(Desk[Puzzle]):
    """A puzzle can be withdrawn, and nothing else about it changed."""

    list_display = ["id", "theme", "rating", "tries", "right", "is_withdrawn", "created_at"]
    list_filter = ["theme", "is_withdrawn"]
    search_fields = ["id"]
    search_help_text = _("The id or address of a puzzle, or of the match that it came from.")
    ordering = ["-created_at"]
    readonly_fields = ["theme", "rating", "tries", "right", "match", "created_at"]
    fields = [*readonly_fields, "is_withdrawn"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Puzzle, form: object, change: bool) -> None:
        # Save only this field, since an answer may be changing the rating.
        obj.save(update_fields=["is_withdrawn"])

    def view_on_site(self, obj: Puzzle) -> str | None:
        return None if obj.is_withdrawn else obj.get_absolute_url()

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        ids = term.lower().replace("/", " ").split()
        yield Q(pk__in=ids) | Q(match__in=ids)


@admin.register(Solver)
class SolverAdmin(ReadOnly, Desk[Solver]):
    list_display = fields = ("player", "rating", "tries", "right")
    list_select_related = ["player"]
    search_fields = ["player__name"]
    ordering = ["-rating"]

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        yield Q(player__in=Player.objects.named(term))


@admin.register(Attempt)
class AttemptAdmin(ReadOnly, Desk[Attempt]):
    list_display = fields = ("player", "puzzle", "was_right", "rating_after", "created_at")
    list_select_related = ["player", "puzzle"]
    search_fields = ["player__name"]
    search_help_text = _("A player's whole name, or a puzzle's id.")
    ordering = ["-pk"]

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        yield Q(player__in=Player.objects.named(term)) | Q(puzzle__in=term.lower().split())
