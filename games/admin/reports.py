"""The queue of reports, and the log of rulings."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.text import Truncator

from games.admin.desk import Desk, Power, ReadOnly
from games.engine.translation import gettext_lazy as _
from games.models import Player, Report, Ruling
from games.moderation import rulings


class QueueFilter(admin.SimpleListFilter):
    """Shows the open reports, unless others are asked for."""

    title, parameter_name = _("status"), "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(status.value, str(status.label)) for status in Report.Status]

    def value(self) -> str:
        return super().value() or Report.Status.OPEN

    def choices(self, changelist: Any) -> Iterator[Any]:
        _all, *others = super().choices(changelist)
        return iter(others)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(status=self.value())


def _is_open(report: Report) -> bool:
    return report.status == Report.Status.OPEN


@admin.register(Report)
class ReportAdmin(ReadOnly, Desk[Report]):
    list_display = ["__str__", "summary", "reporter", "match", "created_at"]
    list_filter = [QueueFilter]
    ordering = ["created_at"]
    fields = ["match", "reporter", "reason", "status", "created_at", "chat"]
    readonly_fields = ["chat"]
    powers = (
        Power("resolve", _("Resolve"), _("Say what was done about it."), rulings.resolve, _is_open),
        Power(
            "dismiss", _("Dismiss"), _("Say why nothing needs doing."), rulings.dismiss, _is_open
        ),
    )

    def may_rule(self, user: Player, row: Report) -> bool:
        return rulings.may_rule_on(user, row.match)

    def get_queryset(self, request: Any) -> QuerySet[Report]:
        """A report may be about the reviewer, so they see none from their own matches."""
        reports = super().get_queryset(request)
        if request.user.is_superuser:
            return reports
        return reports.exclude(match__seats__player=request.user)

    @admin.display(description=_("table chat"))
    def chat(self, report: Report) -> str:
        lines = report.match.messages.select_related("author")
        return render_to_string("admin/chat.html", {"lines": lines}) if lines else _("None.")

    @admin.display(description=_("reason"))
    def summary(self, report: Report) -> str:
        return Truncator(report.reason).chars(80)


@admin.register(Ruling)
class RulingAdmin(ReadOnly, Desk[Ruling]):
    list_display = ["made_at", "made_by", "kind", "match", "player", "reason"]
    list_select_related = ["made_by", "match", "player"]
    list_filter = ["kind"]
    ordering = ["-pk"]

    def get_queryset(self, request: Any) -> QuerySet[Ruling]:
        made = super().get_queryset(request)
        if request.user.is_superuser:
            return made
        return made.exclude(report__match__seats__player=request.user)
