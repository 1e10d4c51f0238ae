"""Tournaments in the admin."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.admin import search
from games.admin.desk import Desk, Power, ReadOnly, minute
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player, Ruling
from games.models.rulings import Kind
from games.moderation import rulings
from games.records import visibility
from games.registry import GAMES
from games.tournaments import flow
from games.tournaments.changes import acting
from games.tournaments.models import Cancellation, Format, Pairing, Status, Tournament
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
class TournamentAdmin(ReadOnly, Desk[Tournament]):
    change_form_template = "admin/tournament.html"
    list_display = ["name", "variant", "format", "organiser", "status", "created"]
    list_filter = ["status", "format", "created_at"]
    search_fields = ["id"]
    search_help_text = _(
        "Words of its name, a player's whole name, the id or address of a tournament or of a "
        "match, a report, a game, or a day such as 2026-03-14."
    )
    ordering = ["-created_at"]
    sortable_by = ()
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

    def has_view_permission(self, request: Any, obj: Tournament | None = None) -> bool:
        """Staff who may view matches may also view tournaments."""
        return bool(request.user.has_perm("games.view_match"))

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def may_rule(self, user: Player, row: Tournament) -> bool:
        return may_rule_on(user, row)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return Tournament.objects.select_related("organiser")

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        ids = search.ids(term)
        yield Q(pk__in=ids)
        for matches in (Q(match__in=ids), *search.reports(user, term, "match", column="match")):
            yield Q(pk__in=Pairing.objects.filter(matches).values("round__tournament"))
        if player := search.player(term):
            yield has_part(player)
        yield from search.text("name", term)
        yield from search.labelled("game_key", [(k, g.title) for k, g in GAMES.items()], term)
        yield from search.labelled("format", Format.choices, term)
        yield from search.labelled("status", Status.choices, term)
        yield from search.times("created_at", term)

    def rulings_about(self, row: Tournament) -> Q:
        matches = Match.objects.filter(pairing__round__tournament=row)
        return Ruling.about(row) | Q(match__in=matches)

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        tournament = context["original"]
        reports = visibility.reports_for(request.user)
        reports = reports.filter(match__pairing__round__tournament=tournament)
        context |= {
            "overview": Overview(tournament),
            "reports": reports.select_related("reporter").order_by("pk"),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("variant"))
    def variant(self, tournament: Tournament) -> str:
        return tournament.variant.title

    @admin.display(description=_("created"))
    def created(self, tournament: Tournament) -> str:
        return minute(tournament.created_at)
