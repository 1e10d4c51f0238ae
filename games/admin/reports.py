"""The queue of reports, and the log of rulings."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import SEARCH_VAR
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.text import Truncator

from games.admin import search
from games.admin.desk import Desk, Power, ReadOnly, link, minute, placement_link
from games.engine.translation import gettext_lazy as _
from games.models import Player, Report, Ruling, Seat
from games.models.chat import ChatLine
from games.models.rulings import Kind
from games.moderation import rulings
from games.records import visibility
from games.records.containers import placement

EVERY_STATUS = "all"


class QueueFilter(admin.SimpleListFilter):
    """Shows the open reports, unless others are asked for. A search looks through all of them."""

    title, parameter_name = _("status"), "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, str(label)) for value, label in Report.Status.choices] + [
            (EVERY_STATUS, _("All"))
        ]

    def value(self) -> str:
        is_a_search = self.request.GET.get(SEARCH_VAR, "").strip()
        return super().value() or (EVERY_STATUS if is_a_search else Report.Status.OPEN)

    def choices(self, changelist: Any) -> Iterator[Any]:
        _all, *others = super().choices(changelist)
        return iter(others)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset if self.value() == EVERY_STATUS else queryset.filter(status=self.value())


class Summarised:
    @admin.display(description=_("reason"))
    def summary(self, report: Report | Ruling) -> str:
        return Truncator(report.reason).chars(80)


def _is_open(report: Report) -> bool:
    return report.status == Report.Status.OPEN


@admin.register(Report)
class ReportAdmin(ReadOnly, Summarised, Desk[Report]):
    list_display = ["__str__", "so_far", "summary", "reporter", "match_link", "filed"]
    list_select_related = ["reporter", "match"]
    list_filter = [QueueFilter]
    search_fields = ["reason"]
    search_help_text = _("A report's number, its match, a player in it, or words from its reason.")
    ordering = ["created_at"]
    fields = ["match", "reporter", "reason", "so_far", "created_at", "chat"]
    readonly_fields = ["whole", "so_far", "chat"]
    powers = (
        Power("resolve", _("Resolve"), _("Say what was done about it."), rulings.resolve, _is_open),
        Power(
            "dismiss", _("Dismiss"), _("Say why nothing needs doing."), rulings.dismiss, _is_open
        ),
    )

    def may_rule(self, user: Player, row: Report) -> bool:
        return rulings.may_rule_on(user, row.match)

    def get_queryset(self, request: Any) -> QuerySet[Report]:
        suspended = Seat.objects.filter(player__is_active=False, player__deleted_at=None)
        return visibility.reports_for(request.user).prefetch_related(
            Prefetch("match__seats", suspended.select_related("player"), "suspended_seats")
        )

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        yield from search.reports(user, term, "pk")
        yield from search.of_matches(term)
        yield from search.labelled("status", Report.Status.choices, term)
        yield from search.times("created_at", term)
        yield from search.text("reason", term)
        if player := search.player(term):
            yield Q(match__in=player.seats.values("match"))

    def rulings_about(self, row: Report) -> Q:
        """The rulings on this report, on its match, and on that match's players since it was
        opened.
        """
        on_players = Q(
            player__in=row.match.seats.values("player"), made_at__gte=row.match.created_at
        )
        return Q(report=row) | Q(match=row.match, report=None) | on_players

    @admin.display(description=_("status"))
    def so_far(self, report: Report) -> str:
        """The report's status, with what has already been done about it while it is open."""
        return render_to_string("admin/report_status.html", {"report": report})

    @admin.display(description=_("match"), ordering="match")
    def match_link(self, report: Report) -> str:
        return link(report.match)

    @admin.display(description=_("filed"), ordering="created_at")
    def filed(self, report: Report) -> str:
        return minute(report.created_at)

    def get_fields(self, request: HttpRequest, obj: Report | None = None) -> Any:
        match, *rest = super().get_fields(request, obj)
        return [match, "whole", *rest] if obj and placement(obj.match) else [match, *rest]

    @admin.display(description=_("part of"))
    def whole(self, report: Report) -> str:
        return placement_link(report.match)

    @admin.display(description=_("table chat"))
    def chat(self, report: Report) -> str:
        lines: Iterable[ChatLine] = report.match.messages.select_related("author")
        if (part := placement(report.match)) and part.chat is not None:
            lines = part.chat
        return render_to_string("admin/chat.html", {"lines": lines}) if lines else _("None.")


@admin.register(Ruling)
class RulingAdmin(ReadOnly, Summarised, Desk[Ruling]):
    list_display = ["made", "made_by", "kind", "subject", "summary"]
    list_select_related = ["made_by", "match", "player", "report"]
    list_filter = ["kind"]
    search_fields = ["reason"]
    search_help_text = _("An admin, a player, a match, a report, or words from the reason.")
    ordering = ["-pk"]
    readonly_fields = ["subject"]

    def get_queryset(self, request: Any) -> QuerySet[Ruling]:
        return visibility.rulings_for(request.user)

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        yield from search.reports(user, term, "report")
        yield from search.of_matches(term)
        yield Q(whole_id__in=search.ids(term))
        yield from search.labelled("kind", Kind.choices, term)
        yield from search.times("made_at", term)
        yield from search.text("reason", term)
        if player := search.player(term):
            yield Q(made_by=player) | Q(player=player)

    @admin.display(description=_("made"), ordering="made_at")
    def made(self, ruling: Ruling) -> str:
        return minute(ruling.made_at)

    @admin.display(description=_("about"))
    def subject(self, ruling: Ruling) -> str:
        return link(ruling.subject) if ruling.subject else ""
