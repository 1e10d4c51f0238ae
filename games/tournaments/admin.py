"""Tournaments in the admin."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.admin import search
from games.admin.desk import Power, minute
from games.admin.wholes import WholeDesk
from games.engine.translation import gettext_lazy as _
from games.models import Player, Ruling
from games.models.rulings import Kind
from games.moderation import rulings
from games.registry import GAMES
from games.tournaments import flow
from games.tournaments.changes import acting
from games.tournaments.models import Cancellation, Format, Status, Tournament
from games.tournaments.overview import Overview
from games.tournaments.reading import has_part


def may_rule_on(user: Player, tournament: Tournament) -> bool:
    own = Tournament.objects.filter(has_part(user), pk=tournament.pk)
    return rulings.may_rule(user, own.exists)


def cancel(user: Player, row: Tournament, reason: str) -> None:
    with acting(row.pk) as tournament:
        if not may_rule_on(user, tournament):
            raise PermissionDenied
        flow.cancel(tournament, Cancellation.ADMIN)
        Ruling.objects.create(kind=Kind.CLOSE, made_by=user, whole=tournament, reason=reason)


@admin.register(Tournament)
class TournamentAdmin(WholeDesk[Tournament]):
    lookup_from_match = "pairing__round__tournament"
    change_form_template = "admin/tournaments/tournament.html"
    list_display = ["name", "variant", "format", "organiser", "status", "created"]
    list_filter = ["status", "format", "created_at"]
    search_fields = ["id"]
    search_help_text = _(
        "Words of its name, a player's whole name, the id or address of a tournament or of a "
        "match, a report, a game, or a day such as 2026-03-14."
    )
    ordering = ["-created_at"]
    fields = [
        ("name", "organiser", "status", "is_paused"),
        ("variant", "format", "duplicate", "round_count", "seat_count"),
        ("clock", "break_seconds", "private", "allows_bot_accounts"),
        ("created_at", "starts_at", "started_at", "ended_at"),
        "cancellation",
    ]
    powers = (
        Power(
            "cancel",
            _("Cancel this tournament"),
            _(
                "It ends now, with no winner. Matches in which someone has moved are played out. "
                "Whoever can see the tournament will see the reason."
            ),
            cancel,
            lambda tournament: not tournament.has_ended,
        ),
    )

    def may_rule(self, user: Player, row: Tournament) -> bool:
        return may_rule_on(user, row)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return Tournament.objects.select_related("organiser")

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        yield Q(pk__in=search.ids(term))
        yield from super().readings(user, term)
        if player := search.player(term):
            yield has_part(player)
        yield from search.text("name", term)
        yield from search.labelled("game_key", [(k, g.title) for k, g in GAMES.items()], term)
        yield from search.labelled("format", Format.choices, term)
        yield from search.labelled("status", Status.choices, term)
        yield from search.times("created_at", term)

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        tournament = context["original"]
        context |= {
            "overview": Overview(tournament),
            "reports": self.reports_about(request.user, tournament),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("variant"))
    def variant(self, tournament: Tournament) -> str:
        return tournament.variant.title

    @admin.display(description=_("created"))
    def created(self, tournament: Tournament) -> str:
        return minute(tournament.created_at)
