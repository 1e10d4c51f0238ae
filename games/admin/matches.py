"""Finding a match, and seeing what happened in it."""

from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from games.admin.desk import Desk, Power, ReadOnly
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player
from games.moderation import rulings
from games.records import visibility
from games.records.log import match_log
from games.records.matches import with_seats
from games.records.rounds import all_rounds
from games.registry import GAMES

ROUNDS_A_PAGE = 20


class GameFilter(admin.SimpleListFilter):
    """Django's own would scan every match for its choices."""

    title, parameter_name = _("game"), "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(game.key, game.title) for game in GAMES.values()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return queryset.filter(game_key=self.value()) if self.value() else queryset


@admin.register(Match)
class MatchAdmin(ReadOnly, Desk[Match]):
    change_form_template = "admin/match.html"
    list_display = ["id", "variant", "players", "status", "rated", "opened"]
    list_filter = ["status", GameFilter, "source", "created_at"]
    search_fields = ["id"]
    search_help_text = _(
        "A player's whole name, a match's id or address, or a day such as 2026-03-14."
    )
    ordering = ["-created_at"]
    sortable_by = ()
    fields = [
        ("variant", "source", "status", "stakes", "private"),
        ("created_at", "started_at", "finished_at"),
        ("option_values", "clock"),
    ]
    powers = (
        Power(
            "void",
            _("Void this match"),
            _(
                "It leaves the boards, and all ratings become what they would be without it. "
                "This can't be undone. Whoever can see the match will see the reason."
            ),
            rulings.void,
            lambda match: match.is_finished,
        ),
        Power(
            "end",
            _("End this match"),
            _("It stops now, with no result. Its players will see the reason."),
            rulings.end,
            lambda match: not match.has_ended,
        ),
    )

    def may_rule(self, user: Player, row: Match) -> bool:
        return rulings.may_rule_on(user, row)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return with_seats("position")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        term = search_term.strip()
        if not term:
            return queryset, False
        if player := Player.objects.named(term).first():
            # Newest first, as the player's seats are already kept.
            return queryset.filter(seats__player=player).order_by("-seats__pk"), False
        with suppress(ValueError):
            day = date.fromisoformat(term)
            span = [datetime.combine(day, edge, UTC) for edge in (time.min, time.max)]
            return queryset.filter(created_at__range=span), False
        return queryset.filter(pk__in=term.split("/")), False

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        match: Match = context["original"]
        is_hidden = not visibility.may_see_moves(request.user, match)
        page = Paginator(() if is_hidden else all_rounds(match), ROUNDS_A_PAGE).get_page(
            request.GET.get("page")
        )
        with_secrets = visibility.may_see_secrets(request.user, match)
        context |= {
            "page": page,
            "is_hidden": is_hidden,
            "with_secrets": with_secrets,
            "log": match_log(match, list(page), with_secrets),
            "rulings": match.rulings.filter(report=None).select_related("made_by"),
        }
        if self.may_rule(request.user, match):
            context["reports"] = match.reports.select_related("reporter")
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("variant"))
    def variant(self, match: Match) -> str:
        return match.variant.title

    @admin.display(boolean=True, description=_("rated"))
    def rated(self, match: Match) -> bool:
        return match.is_rated

    @admin.display(description=_("opened"))
    def opened(self, match: Match) -> str:
        return f"{match.created_at:%Y-%m-%d %H:%M}"

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return ", ".join(map(str, match.seats.all()))
