"""The admin's pages for days. An admin may not have played yet, so they reveal no cards."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin import search
from games.admin.wholes import WholeDesk
from games.daily.models import Day, Progress
from games.daily.summary import Summary
from games.models import Player

TRIES_A_PAGE = 50


@admin.register(Day)
class DayAdmin(WholeDesk[Day]):
    lookup_from_match = "seats__daily_attempt__day"
    change_form_template = "admin/daily/day.html"
    list_display = ["date", "tries", "closes_at"]
    search_fields = ["date"]
    search_help_text = _(
        "A player's whole name, a match's id or address, a report, or a day such as 2026-03-14."
    )
    ordering = ["-date"]
    fields = [("date", "ends_at", "closes_at"), "hash", "revealed_seed"]
    readonly_fields = ["hash", "revealed_seed"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Day]:
        return Day.objects.annotate(tries=Count("attempts"))

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        yield from super().readings(user, term)
        if player := search.player(term):
            yield Q(pk__in=player.daily_attempts.values("day"))
        with suppress(ValueError):
            yield Q(date=date.fromisoformat(term))

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        day = context["original"]
        tries = day.attempts.with_progress().select_related("player", "seat").order_by("pk")
        page = Paginator(tries, TRIES_A_PAGE).get_page(request.GET.get("page"))
        context |= {
            "page": page,
            "tries": [(each, Progress(each.progress)) for each in page],
            "expert_points": Summary(day, request.user).expert_points,
        }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("tries"))
    def tries(self, day: Any) -> int:
        return int(day.tries)

    @admin.display(description=_("hash"))
    def hash(self, day: Day) -> str:
        return day.seed_hash

    @admin.display(description=_("seed"))
    def revealed_seed(self, day: Day) -> str:
        return day.revealed_seed or str(_("It is secret until the day has closed."))
